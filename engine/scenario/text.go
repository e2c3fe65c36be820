package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"conclave/engine"
)

// Clean returns text as one line that cannot control a terminal: line breaks and tabs become spaces, and other control
// characters are left out.
func Clean(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\u00a0':
			return ' '
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) || r == '\ufeff':
			return -1
		}
		return r
	}, text))
}

// prose checks a title or a caption.
func prose(what, text string) (string, error) {
	text = Clean(text)
	if n := utf8.RuneCountInString(text); n > MaxText {
		return "", fmt.Errorf("the %s has %d characters, and the limit is %d", what, n, MaxText)
	}
	return text, nil
}

// narrow turns the full-width digits and signs of East Asian keyboards into plain ones.
func narrow(text string) string { return width.Fold.String(text) }

// cutWord splits text after its first word.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// listed splits "1, 2 3" into its items.
func listed(text string) []string {
	return strings.FieldsFunc(narrow(text), func(r rune) bool { return strings.ContainsRune(",;[]{}", r) || unicode.IsSpace(r) })
}

// whole reads a whole number in a range.
func whole(what, text string, least, most uint64) (uint64, error) {
	digits := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(narrow(text)), "+"), ".0")
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is a whole number from %d to %d, not %.24q", what, least, most, text)
	}
	return n, nil
}

func parseID(text string) (engine.ID, error) {
	if text == "" {
		return engine.Nobody, errors.New("a node is missing")
	}
	n, err := whole("a node's id", text, 0, uint64(engine.MaxID))
	return engine.ID(n), err
}

// member reads the id of one of some nodes.
func member(text string, nodes engine.Set) (engine.ID, error) {
	id, err := parseID(text)
	if err == nil && !nodes.Has(id) {
		err = noSuchNode(id, nodes)
	}
	return id, err
}

func noSuchNode(id engine.ID, nodes engine.Set) error {
	nearest := nodes.Max()
	for other := range nodes.All() {
		if max(other-id, id-other) < max(nearest-id, id-nearest) {
			nearest = other
		}
	}
	return fmt.Errorf("there is no node %v: the nearest is %v, of %v", id, nearest, nodes)
}

// ParseNodes reads a number of nodes, or a list of their ids in ring order.
func ParseNodes(text string) ([]engine.ID, error) {
	if thousands.MatchString(text) {
		return nil, fmt.Errorf("%q could be one number or two ids: leave the comma out, or put the ids in brackets", text)
	}
	if items := listed(text); len(items) > 1 || strings.ContainsAny(text, ",[") {
		return parseIDs(items)
	}
	n, err := whole("the number of nodes", text, 1, engine.MaxNodes)
	return engine.Numbered(int(n)), err
}

var thousands = regexp.MustCompile(`^1,0\d\d$`)

// parseIDs reads a list of distinct ids.
func parseIDs(items []string) ([]engine.ID, error) {
	if len(items) == 0 || len(items) > engine.MaxNodes {
		return nil, fmt.Errorf("a list holds from 1 to %d nodes, and this one has %d", engine.MaxNodes, len(items))
	}
	var seen engine.Set
	ids := make([]engine.ID, len(items))
	for i, item := range items {
		id, err := parseID(item)
		if err != nil {
			return nil, err
		}
		if seen.Has(id) {
			return nil, fmt.Errorf("node %v is listed twice", id)
		}
		seen.Add(id)
		ids[i] = id
	}
	return ids, nil
}

func parseTime(text string) (engine.Time, error) { return engine.ParseTime(narrow(text)) }
