package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"conclave/engine"
	"conclave/engine/scenario"
)

// Broadcasts describes some messages, with those that differ only in their receiver together:
// "REQUEST (1,1) to 2 and 3".
func Broadcasts(flights []engine.Flight) (texts []string) {
	for len(flights) > 0 {
		first := flights[0]
		n := slices.IndexFunc(flights, func(f engine.Flight) bool {
			return f.Type != first.Type || f.Detail != first.Detail || f.Resent != first.Resent
		})
		if n < 0 {
			n = len(flights)
		}
		receivers := make([]engine.ID, n)
		for i := range receivers {
			receivers[i] = flights[i].To
		}
		text := first.Label() + " to " + engine.InWords(receivers)
		if first.Resent {
			text += " again"
		}
		texts, flights = append(texts, text), flights[n:]
	}
	return texts
}

// Count writes a number with its noun: "1 entry", "2 entries".
func Count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Describe names a run in one line: "maekawa, 7 nodes, seed 1, hold=2".
func Describe(setup *engine.Setup) string {
	parts := []string{setup.Algorithm.FullName(), Count(len(setup.Nodes), "node", "nodes"), fmt.Sprint("seed ", setup.Seed)}
	for _, setting := range scenario.ChangedSettings(setup) {
		parts = append(parts, strings.Replace(setting, ": ", "=", 1))
	}
	return strings.Join(parts, ", ")
}

// deed says what a node did of itself in a step, in a word or two. It is "" for the handling of a message.
func deed(e *engine.Event) string {
	switch {
	case e.Message != nil || e.Notice != nil || e.Outcome == engine.Held:
		return ""
	case e.Outcome == engine.Crashed:
		return "crashes"
	case e.Outcome == engine.Restarted:
		return "restarts"
	case e.Requested && e.Action != nil:
		return strings.TrimSpace("requests " + e.Action.Resource)
	case e.Requested:
		return "requests"
	case len(e.Left) > 0:
		return strings.TrimSpace("leaves " + e.Left[0])
	case e.Timer != "":
		return e.Timer + " expires"
	}
	return map[engine.Verb]string{
		engine.DoElect: "elects", engine.DoJoin: "joins", engine.DoPause: "pauses", engine.DoResume: "resumes",
	}[e.Action.Verb]
}

// condition returns the text of an action that changes the network or the settings, or "".
func condition(e *engine.Event) string {
	changes := []engine.Verb{engine.DoPartition, engine.DoHeal, engine.DoDelay, engine.DoSet, engine.DoLoop}
	if e.Action != nil && e.Notice == nil && slices.Contains(changes, e.Action.Verb) {
		return e.Headline()
	}
	return ""
}

// sending names one sending of a message. A message that is sent again keeps its serial.
type sending struct {
	serial int64
	at     engine.Time
}

func sendingOf(f engine.Flight) sending { return sending{f.Serial, f.Sent} }

// newState returns the main state that a step has brought an electing node to, or "".
func newState(e *engine.Event, a *engine.Algorithm) string {
	if len(e.After) == 0 || e.After[0] == e.Before[0] || e.After[0] == engine.DownState || a.Family() != engine.Election {
		return ""
	}
	return e.After[0]
}

// wrap breaks text into lines of at most some columns, between words where it can.
func wrap(text string, columns int) (lines []string) {
	return strings.Split(ansi.Wrap(text, columns, ""), "\n")
}
