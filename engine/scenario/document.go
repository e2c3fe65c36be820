package scenario

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"conclave/engine"
	"conclave/engine/suggest"
)

// keys are those of a scenario file.
var keys = []string{"title", "lesson", "algorithm", "nodes", "seed", "until", "set", "clocks", "quorums", "leader", "tree", "resources", "script", "challenge"}

// document is a file whose syntax is sound. What it means depends on the algorithm and the flags.
type document struct {
	name   string
	values map[string]*value // by key; one with nothing after it is left out
	script []line
	notes  []string
	strays []*value // keys that are unknown
}

func parseDocument(name string, data []byte) (*document, error) {
	text, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	draft, err := prepare(name, text)
	if err != nil {
		return nil, err
	}
	root, err := parseYAML(name, strings.TrimRight(strings.Join(draft.lines, "\n"), "\n")+"\n")
	if err != nil {
		return nil, err
	}
	d := &document{name: name, values: map[string]*value{}, script: draft.actions, notes: draft.notes}
	if err := d.readKeys(root, keys); err != nil {
		return nil, err
	}
	return d, d.readScript("script", d.values["script"])
}

func decode(name string, data []byte) (string, error) {
	if len(data) > MaxFileSize {
		return "", place{name: name}.errorf("a scenario file has at most %d MiB", MaxFileSize>>20)
	}
	text, _, err := transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "", place{name: name}.wrap(err)
	}
	// A replacement character that the file does not hold itself stands for bytes that are not text.
	undecodable := "\x00"
	if !bytes.Contains(data, []byte("\ufffd")) {
		undecodable += "\ufffd"
	}
	if i := bytes.IndexAny(text, undecodable); i >= 0 {
		return "", place{name, 1 + bytes.Count(text[:i], []byte("\n"))}.errorf("this is not UTF-8 text: save the file as UTF-8")
	}
	return string(text), nil
}

func (d *document) readKeys(root *value, keys []string) error {
	switch root.shape {
	case empty:
		return root.errorf("this is empty: a scenario needs at least a line \"algorithm: NAME\"")
	case scalar, list:
		return root.errorf("a scenario is lines of \"key: value\", such as \"algorithm: NAME\", and this is %v", root.shape)
	case table:
	}
	lines := map[string]int{}
	for _, p := range root.pairs {
		i, err := suggest.Find("key", p.key.text, keys)
		if err != nil {
			d.strays = append(d.strays, p.key)
			continue
		}
		if first, repeated := lines[keys[i]]; repeated {
			return p.key.errorf("%s is given twice: the first is on line %d", keys[i], first)
		}
		if lines[keys[i]] = p.key.line; p.value.shape != empty {
			d.values[keys[i]] = p.value
		} else if keys[i] == "leader" && p.value.null { // as a run's JSON writes it
			d.values[keys[i]] = typed(p.key.place, "none")
		}
	}
	return nil
}

// checkKeys refuses the first unknown key.
func (d *document) checkKeys(cat engine.Catalogue) error {
	if len(d.strays) == 0 {
		return nil
	}
	key := d.strays[0]
	if cat.WithSetting(key.text) != nil {
		return key.errorf("unknown key %q: %[1]s is a setting, so it goes under set, as in \"set: {%[1]s: VALUE}\"", key.text)
	}
	return key.wrap(suggest.Unknown("key", key.text, keys))
}

// readScript adds the actions that the YAML parser read to those that were taken before it.
func (d *document) readScript(key string, script *value) error {
	if script == nil {
		return nil
	}
	if script.shape != list {
		return script.errorf("%s is a list: start each action on a line of its own with \"- \"", key)
	}
	for _, item := range script.items {
		switch {
		case item.shape == scalar:
			d.script = append(d.script, line{item.place, item.text})
		case item.shape != empty:
			return item.errorf("an action is one line of text, and this is %v: put it in quotes", item.shape)
		}
	}
	slices.SortStableFunc(d.script, func(a, b line) int { return cmp.Compare(a.line, b.line) })
	return nil
}

// single returns the text of a value that must be a single one.
func (v *value) single(what string) (string, error) {
	switch v.shape {
	case empty:
		return "", v.errorf("%s has no value", what)
	case list, table:
		return "", v.errorf("%s takes a single value, and this is %v", what, v.shape)
	default:
		return v.text, nil
	}
}

// words returns the items of a list, which may also be written without its brackets.
func (v *value) words(what string) ([]string, error) {
	if v.shape == scalar {
		return listed(v.text), nil
	}
	if v.shape != list {
		return nil, v.errorf("%s is a list such as [1, 2, 3], and this is %v", what, v.shape)
	}
	var words []string
	for _, item := range v.items {
		text, err := item.single("an item of " + what)
		if err != nil {
			return nil, err
		}
		words = append(words, listed(text)...)
	}
	return words, nil
}

// entries returns the pairs of a table. An example shows what is wanted if it is something else.
func (v *value) entries(what, example string) ([]pair, error) {
	if v.shape != table {
		return nil, v.errorf("%s is a table such as %s, and this is %v", what, example, v.shape)
	}
	pairs := slices.Clone(v.pairs)
	for i, p := range pairs {
		if _, err := p.key.single("a key of " + what); err != nil {
			return nil, err
		}
		if p.value.shape != empty {
			continue
		}
		if at := strings.IndexAny(p.key.text, ":="); at >= 0 { // {hold:2}, which YAML takes for one word
			pairs[i] = pair{typed(p.key.place, p.key.text[:at]), typed(p.key.place, p.key.text[at+1:])}
		} else if i > 0 && pairs[i-1].value.shape == scalar && strings.IndexFunc(p.key.text, unicode.IsDigit) == 0 {
			return nil, p.key.errorf("%.30q has a comma: write a decimal point in a number, and brackets around a list",
				pairs[i-1].value.text+","+p.key.text)
		}
	}
	return pairs, nil
}

func typed(at place, text string) *value {
	return &value{place: at, shape: scalar, text: strings.TrimSpace(text)}
}
