// Package quiz makes questions about what a run is going to do. The right answers come from the run's real next steps,
// and the wrong ones from what the algorithm does elsewhere and declares, so it serves any algorithm and scenario.
package quiz

import (
	"cmp"
	"hash/fnv"
	"iter"
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/engine/timeline"
)

// MaxChoices is the most answers that a question offers.
const MaxChoices = 4

// Kind is what a question is about.
type Kind uint8

// The kinds.
const (
	Reaction   Kind = iota // what a node does in the next step
	NextEntry              // who enters next
	NextLeader             // who leads when the election is over
)

// Question is one question with exactly one right answer.
type Question struct {
	Kind    Kind
	Step    int            // it is asked after this step
	Settled int            // and this one shows the answer
	Node    engine.ID      // the node that reacts, or Nobody
	Message *engine.Flight // what it reacts to, or nil

	Text    string
	Choices []string
	Answer  int // a position in Choices
	Why     string

	topic string // reactions with the same topic teach the same thing
}

// Letter returns the name of a choice.
func Letter(choice int) string { return string(rune('a' + choice)) }

// Score counts the answers given.
type Score struct{ Right, Answered, Streak int }

// Quiz decides what is worth asking, and keeps the score. The zero value is ready for use. The same run and the same
// answers give the same questions.
type Quiz struct {
	Score Score

	setup   *engine.Setup  // of the run that the steps below belong to
	reacted map[int]bool   // the steps that have been asked about
	covered []span         // the steps from which the outcome has been asked for, or cannot fairly be
	awaited int            // the step that settles the last question about an outcome
	taught  map[string]int // for each topic, the step at which it was last asked
}

type span struct{ from, to int }

// Ask returns the question to put before the step after the cursor, or nil. It returns each question once.
func (z *Quiz) Ask(line *timeline.Timeline) *Question {
	z.follow(line)
	next := line.Event(line.Position() + 1)
	if next == nil || next.Caption() != "" {
		return nil
	}
	if q := z.outcome(line, next); q != nil {
		return q
	}
	if z.reacted[next.Step] || next.Step == z.awaited || !worthAsking(next) {
		return nil
	}
	topic := topicOf(next)
	if last, taught := z.taught[topic]; taught && max(next.Step-last, last-next.Step) < revision(line.Sim()) {
		return nil
	}
	z.taught[topic] = next.Step
	q := reaction(line, next)
	if q != nil {
		q.topic, z.reacted[next.Step] = topic, true
	}
	return q
}

// revision returns how many steps pass before a topic that the class knows comes up again.
func revision(sim *engine.Sim) int { return 20 * max(len(sim.Nodes()), 5) }

// follow forgets the steps of a run that has been changed.
func (z *Quiz) follow(line *timeline.Timeline) {
	if z.taught == nil {
		z.taught = map[string]int{}
	}
	if z.setup != line.Setup() {
		z.setup, z.reacted, z.covered, z.awaited = line.Setup(), map[int]bool{}, nil, 0
	}
}

func (z *Quiz) outcome(line *timeline.Timeline, next *engine.Event) *Question {
	at := line.Position()
	if next.Action != nil && next.Time == line.Now() && !reorders(next.Action) {
		return nil // the scene is still being set
	}
	if slices.ContainsFunc(z.covered, func(s span) bool { return s.from <= at && at < s.to }) {
		return nil
	}
	ask := whoEnters
	if z.setup.Algorithm.Family() == engine.Election {
		ask = whoLeads
	}
	q, until := ask(line)
	if until > at {
		const kept = 256
		z.covered = append(z.covered[max(len(z.covered)-kept, 0):], span{at, until})
	}
	if q != nil {
		z.awaited = q.Settled
	}
	return q
}

// Withdraw takes back a question that was left unanswered, so that it can be asked again.
func (z *Quiz) Withdraw(q *Question) {
	if q.Kind == Reaction {
		delete(z.reacted, q.Settled)
		delete(z.taught, q.topic)
		return
	}
	z.covered, z.awaited = slices.DeleteFunc(z.covered, func(s span) bool { return s.from == q.Step }), 0
}

// Judge scores an answer. A topic that was got wrong comes up again at the next chance.
func (z *Quiz) Judge(q *Question, choice int) {
	z.Score.Answered++
	if choice == q.Answer {
		z.Score.Right++
		z.Score.Streak++
		return
	}
	z.Score.Streak = 0
	delete(z.taught, q.topic)
}

// steps yields the records from one step on, until they add up to some effort. A step and each message that it sends
// count as one.
func steps(line *timeline.Timeline, first int, way timeline.Direction, effort int) iter.Seq[*engine.Event] {
	return func(yield func(*engine.Event) bool) {
		for step := first; effort > 0; step += int(way) {
			e := line.Event(step)
			if e == nil || !yield(e) {
				return
			}
			effort -= 1 + len(e.Sent)
		}
	}
}

// shuffle puts the choices in an order that depends on the question alone, and says nothing of the answer.
func (q *Question) shuffle() {
	right := q.Choices[q.Answer]
	rank := func(choice string) uint32 {
		h := fnv.New32a()
		h.Write([]byte(strconv.Itoa(q.Step) + choice + q.Text))
		return h.Sum32()
	}
	slices.SortFunc(q.Choices, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	q.Answer = slices.Index(q.Choices, right)
}
