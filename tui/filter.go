package tui

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/timeline"
	"conclave/tui/pane"
)

// filterReach is how many steps before the cursor a filter is sure to search.
const filterReach = 5000

// filter is the log's filter, with the steps that have matched so far.
type filter struct {
	text     string
	setup    *engine.Setup // of the branch that was searched
	from, to int           // the steps after from, up to to, were searched
	matches  []*engine.Event
}

func (m *Model) askForFilter() {
	p := newPrompt("/", m.filter.text, func(*Model, string) error { return nil })
	p.explain = func(string) string { return "Filter the log by a node's number, a message type or any words." }
	p.complete = func(text string) (lines []string) {
		start := strings.LastIndex(text, " ") + 1
		for _, name := range m.algorithm().MessageNames() {
			if strings.HasPrefix(name, strings.ToUpper(text[start:])) {
				lines = append(lines, text[:start]+name)
			}
		}
		return lines
	}
	p.changed = func(text string) { m.filter = filter{text: strings.TrimSpace(text)} }
	m.raise(m.view(ShowLog))
	m.scrollToCursor()
	m.open(p)
}

// matchesIn returns the matching steps up to the cursor. It reads only those that it has not read before.
func (f *filter) matchesIn(line *timeline.Timeline) []*engine.Event {
	if f.text == "" {
		return nil
	}
	at := line.Position()
	from := max(at-filterReach, 0)
	if f.setup != line.Setup() || f.to < from || f.from > max(at-filterReach/2, 0) {
		*f = filter{text: f.text, setup: line.Setup(), from: from, to: from}
	}
	if f.to < at {
		test := matcher(f.text, f.setup.Algorithm)
		f.matches = append(f.matches, slices.DeleteFunc(line.Events(f.to+1, at), func(e *engine.Event) bool { return !test(e) })...)
		f.to = at
	}
	if f.from < from-filterReach {
		f.from, f.matches = from, slices.Clone(f.matches[f.countUpTo(from):])
	}
	return f.matches[:f.countUpTo(at)]
}

func (f *filter) countUpTo(step int) int {
	return sort.Search(len(f.matches), func(i int) bool { return f.matches[i].Step > step })
}

// matcher returns a test that every word of a filter must pass: a number is a node, a message type is itself, and
// anything else is looked for in the step's text.
func matcher(text string, a *engine.Algorithm) func(*engine.Event) bool {
	var tests []func(*engine.Event) bool
	for word := range strings.FieldsSeq(typeable(text)) {
		kind := strings.ToUpper(word)
		if id, err := strconv.ParseUint(word, 10, 16); err == nil {
			tests = append(tests, func(e *engine.Event) bool {
				return e.Node == engine.ID(id) || e.Message != nil && e.Message.From == engine.ID(id)
			})
		} else if slices.Contains(a.MessageNames(), kind) {
			tests = append(tests, func(e *engine.Event) bool {
				return e.Message != nil && e.Message.Type == kind || slices.ContainsFunc(e.Sent, func(f engine.Flight) bool { return f.Type == kind })
			})
		} else {
			tests = append(tests, func(e *engine.Event) bool {
				return strings.Contains(typeable(pane.Headline(e)+" "+e.Caption()+" "+e.Narration()), word)
			})
		}
	}
	return func(e *engine.Event) bool {
		return !slices.ContainsFunc(tests, func(test func(*engine.Event) bool) bool { return !test(e) })
	}
}

func typeable(text string) string { return strings.ReplaceAll(strings.ToLower(text), "→", "->") }
