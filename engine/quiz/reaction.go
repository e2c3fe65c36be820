package quiz

import (
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/timeline"
)

// hindsight is the effort that is spent, in each direction, on learning what else the algorithm does.
const hindsight = 300

// worthAsking reports whether a step is one in which a node follows the algorithm's rules.
func worthAsking(e *engine.Event) bool {
	if e.Node == engine.Nobody || len(e.Firings) == 0 || e.Message != nil && e.Message.Role == engine.Probes {
		return false
	}
	if e.Outcome != engine.Handled && e.Outcome != engine.Restarted {
		return false
	}
	// Several rules and no message to show for them mean that the node wrote to itself, so "nothing" would be unfair.
	return !moveOf(e).idle() || len(e.Firings) == 1
}

// triggerOf names the kind of thing that caused a step.
func triggerOf(e *engine.Event) string {
	switch {
	case e.Message != nil:
		return e.Message.Type
	case e.Requested:
		return string(engine.DoRequest)
	case e.Timer != "":
		return e.Timer
	case e.Action != nil:
		return string(e.Action.Verb)
	}
	return ""
}

func topicOf(e *engine.Event) string {
	words := []string{triggerOf(e)}
	for _, firing := range e.Firings {
		words = append(words, firing.Rule.ID)
	}
	for _, p := range moveOf(e).posts {
		words = append(words, p.kind)
	}
	return strings.Join(slices.Compact(words), " ")
}

// cause says what is about to happen to a node.
func cause(e *engine.Event) string {
	switch {
	case e.Message != nil:
		return fmt.Sprintf("%v receives %s from %v.", e.Node, e.Message.Label(), e.Message.From)
	case e.Outcome == engine.Restarted:
		return fmt.Sprintf("%v restarts.", e.Node)
	case e.Requested:
		return fmt.Sprintf("A process on %v wants to enter.", e.Node)
	case len(e.Left) > 0:
		return fmt.Sprintf("%v leaves the critical section.", e.Node)
	case e.Timer != "":
		return fmt.Sprintf("The %s timer of %v runs out.", e.Timer, e.Node)
	case e.Action.Verb == engine.DoElect:
		return fmt.Sprintf("%v starts an election.", e.Node)
	case e.Action.Verb == engine.DoJoin:
		return fmt.Sprintf("%v joins the group.", e.Node)
	}
	return fmt.Sprintf("Next comes %q.", e.Headline())
}

// reaction asks what the node does in the next step, unless that is too plain to ask.
func reaction(line *timeline.Timeline, next *engine.Event) *Question {
	if !line.Sim().Has(next.Node) {
		return nil // it has yet to join, so there is nothing on the screen to reason from
	}
	g := newGuesser(line, next)
	right := moveOf(next)
	asked := next.Message == nil || next.Message.Role == engine.Asks || next.Message.Role == engine.Reclaims
	if right.idle() && !asked && !slices.ContainsFunc(g.alike, func(e *engine.Event) bool { return !moveOf(e).idle() }) {
		return nil
	}
	moves := []move{right}
	for _, wrong := range g.guesses(right) {
		if len(moves) < MaxChoices && !slices.ContainsFunc(moves, func(m move) bool { return m.words(true) == wrong.words(true) }) {
			moves = append(moves, wrong)
		}
	}
	if len(moves) < 2 {
		return nil
	}
	q := &Question{
		Kind: Reaction, Step: line.Position(), Settled: next.Step, Node: next.Node, Message: next.Message,
		Text: cause(next) + " What does it send?", Why: next.Narration(),
	}
	mayEnter := slices.ContainsFunc(moves, func(m move) bool { return m.enters })
	if mayEnter {
		q.Text = cause(next) + " What does it do?"
	}
	for _, m := range moves {
		text := m.words(mayEnter)
		if !m.idle() && slices.ContainsFunc(moves, m.isPartOf) {
			text = "only " + text
		}
		q.Choices = append(q.Choices, text)
	}
	q.shuffle()
	return q
}
