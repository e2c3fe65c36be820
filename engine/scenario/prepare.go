package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// draft is a file on its way to the YAML parser. People write titles and actions as prose, in which YAML would trip
// over a colon and silently cut at a #. So unquoted ones are read here, which also keeps a long script cheap.
type draft struct {
	name    string
	lines   []string // what is left for the parser, on the lines where it was written
	actions []line
	notes   []string
	err     error
}

// keyLine matches "key: value", with any spacing.
var keyLine = regexp.MustCompile(`^( *)(\w+) *[:：] *(.*)$`)

// yamlStarts holds the characters that begin something other than plain text.
const yamlStarts = `"'|>[{&*!#`

func prepare(name, text string) (*draft, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u3000", " ", "\u200b", "", "\ufeff", "", "\t", "    ").Replace(text)
	if strings.Count(text, "\n") > maxLines {
		return nil, place{name: name}.errorf("a file has at most %d lines", maxLines)
	}
	d := &draft{name: name, lines: strings.Split(text, "\n")}
	top := -1 // the indentation of the file's own keys
	for i := 0; i < len(d.lines); i++ {
		if strings.HasPrefix(d.lines[i], "```") { // pasted from Markdown
			d.lines[i] = ""
		}
		parts := keyLine.FindStringSubmatch(d.lines[i])
		if parts == nil {
			continue
		}
		indent, key, rest := parts[1], parts[2], strings.TrimSpace(parts[3])
		d.lines[i] = indent + key + ": " + rest
		if top < 0 {
			top = len(indent)
		}
		switch {
		case isProse(rest) && takesProse(strings.ToLower(key), len(indent) == top):
			d.lines[i] = indent + key + ": " + strconv.Quote(Clean(d.takeProse(i, len(indent), rest, true)))
		case len(indent) != top:
		case strings.EqualFold(key, "algorithm"):
			d.lines[i] = indent + key + ": " + strings.Replace(rest, ": ", ":", 1) // NAME: VARIANT
		case strings.EqualFold(key, "script") && (rest == "" || rest[0] == '#'):
			if i = d.takeScript(i+1) - 1; len(d.actions) > MaxActions {
				return nil, tooManyActions(d.actions[MaxActions].place)
			}
		}
	}
	return d, d.err
}

// takesProse reports whether a key's value is a sentence. Below the top, only a challenge has such keys.
func takesProse(key string, atTop bool) bool {
	return key == "title" || atTop && key == "lesson" || !atTop && slices.Contains(proseKeys, key)
}

// takeScript takes the plainly written actions of a block list, and returns the position of the line after it.
func (d *draft) takeScript(i int) int {
	column := -1 // of the last item that was left for the parser, whose further lines are the parser's too
	for ; i < len(d.lines) && len(d.actions) <= MaxActions; i++ {
		indent, text := indentation(d.lines[i])
		if text == "" || text[0] == '#' || column >= 0 && indent > column {
			continue
		}
		dash, size := utf8.DecodeRuneInString(text)
		if !strings.ContainsRune(dashes, dash) || strings.HasPrefix(text, "---") {
			break
		}
		text, column = strings.TrimSpace(text[size:]), -1
		if isProse(text) {
			text = d.takeProse(i, indent, text, caption.MatchString(text))
		} else if inner, err := strconv.Unquote(text); err == nil && text[0] == '"' && utf8.ValidString(inner) {
			text = inner // as Marshal writes it
		} else {
			column = indent
			continue
		}
		d.actions, d.lines[i] = append(d.actions, line{place{d.name, i + 1}, text}), ""
	}
	return i
}

// dashes holds the list's own dash, and what word processors make of it.
const dashes = "-–—•"

var caption = regexp.MustCompile(`(?i)^“?(at +\S+ +)?say\b`)

func isProse(text string) bool { return text != "" && !strings.Contains(yamlStarts, text[:1]) }

func indentation(line string) (int, string) {
	text := strings.TrimLeft(line, " ")
	return len(line) - len(text), strings.TrimRight(text, " ")
}

// takeProse returns the text that starts on a line, with the deeper lines that continue it, which it blanks.
func (d *draft) takeProse(i, indent int, first string, sentence bool) string {
	parts := []string{d.uncomment(i, first, sentence)}
	for i++; i < len(d.lines); i++ {
		depth, text := indentation(d.lines[i])
		if text == "" {
			continue
		}
		if depth <= indent || text[0] == '#' || nextAction.MatchString(text) {
			break
		}
		d.err = cmp.Or(d.err, place{d.name, i + 1}.wrap(checkContinuation(text)))
		parts, d.lines[i] = append(parts, d.uncomment(i, text, sentence)), ""
	}
	text := strings.Join(parts, " ")
	if inner, curly := strings.CutPrefix(text, "“"); curly && strings.Count(inner, "”") == 1 && strings.HasSuffix(inner, "”") {
		return strings.TrimSuffix(inner, "”")
	}
	return text
}

// nextAction matches a list item, which is one however far it is indented.
var nextAction = regexp.MustCompile(`^[` + dashes + `] `)

// checkContinuation refuses a line that would silently join the text above it, but was surely meant to stand alone.
func checkContinuation(text string) error {
	if key := keyLine.FindStringSubmatch(text); key != nil && slices.Contains(keys, strings.ToLower(key[2])) {
		return fmt.Errorf("the key %s is indented too far: line it up with the other keys", key[2])
	}
	if strayAction.MatchString(text) {
		return errors.New("this action needs \"- \" before it")
	}
	return nil
}

var strayAction = regexp.MustCompile(`^(at +[\d.]+ +)?(` + strings.Join(verbNames(forms), "|") + `) +\d\S*( +[\d.A-Z]+)?$`)

// uncomment cuts a comment off. In a sentence, a # that touches what follows is text, as in "node #3".
func (d *draft) uncomment(i int, text string, sentence bool) string {
	for from := 0; ; {
		at := strings.Index(text[from:], " #")
		if at < 0 {
			return text
		}
		before, after := text[:from+at], text[from+at+2:]
		apart := strings.HasSuffix(before, " ")
		if sentence && !apart && after != "" && after[0] != ' ' {
			from += at + 2
			continue
		}
		if last, _ := utf8.DecodeLastRuneInString(before); sentence && !apart && !unicode.IsPunct(last) {
			d.notes = append(d.notes, fmt.Sprintf("%v: %.40q is read as a comment: to show it, put the whole text in quotes",
				place{d.name, i + 1}, "#"+after))
		}
		return strings.TrimSpace(before)
	}
}
