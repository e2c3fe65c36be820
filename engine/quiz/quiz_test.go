package quiz_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/quiz"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
)

func open(t testing.TB, name string, o scenario.Overrides) *timeline.Timeline {
	t.Helper()
	built, err := scenario.Named(name).Build(algorithms.Catalogue(), o)
	if err != nil {
		t.Fatal(err)
	}
	return timeline.New(built.Setup)
}

// sit plays up to 250 steps of a run, and returns its questions. It answers rightly, or always wrongly.
func sit(line *timeline.Timeline, rightly bool) (asked []*quiz.Question, score quiz.Score) {
	var z quiz.Quiz
	for line.Position() < 250 {
		if q := z.Ask(line); q == nil && line.Step() == nil {
			break
		} else if q != nil && rightly {
			asked = append(asked, q)
			z.Judge(q, q.Answer)
		} else if q != nil {
			asked = append(asked, q)
			z.Judge(q, (q.Answer+1)%len(q.Choices))
		}
	}
	return asked, z.Score
}

func (s sample) String() string { return fmt.Sprint(s.name, s.o.Nodes, s.o.Set) }

type sample struct {
	name string
	o    scenario.Overrides
}

func samples() (all []sample) {
	for _, a := range algorithms.Catalogue() {
		load := "think=4"
		if a.Family() == engine.Election {
			load = "poll=9"
		}
		all = append(all, sample{a.FullName(), scenario.Overrides{}}, sample{a.FullName(), scenario.Overrides{Nodes: "9,0,70,3"}},
			sample{a.FullName(), scenario.Overrides{Nodes: "20", Set: []string{load, "delay=0.5..2"}}},
			sample{a.FullName(), scenario.Overrides{Set: []string{load, "mttf=60", "mttr=9", "loss=0.05"}}})
	}
	return all
}

// isTrue judges a choice from its words alone, against the steps that a plain simulation takes.
func isTrue(q *quiz.Question, choice string, setup *engine.Setup) bool {
	sim := engine.NewSim(setup)
	sim.Advance(q.Step)
	switch q.Kind {
	case quiz.NextEntry:
		for sim.Steps() < q.Settled {
			if e := sim.Observe(); len(e.Entered) > 0 {
				return choice == "node "+e.Node.String()
			}
		}
		return choice == "nobody"
	case quiz.NextLeader:
		for over := false; !over; {
			over = sim.Observe().Election != nil
		}
		leaders := slices.DeleteFunc(slices.Clone(sim.Nodes()), func(id engine.ID) bool { return !sim.Site(id).Leads() })
		return len(leaders) > 1 && choice == "more than one node" || choice == "node "+engine.InWords(leaders)+" alone"
	}
	e, sent := sim.Observe(), map[string][]engine.ID{}
	for _, f := range e.Sent {
		if f.Role != engine.Probes {
			sent[f.Type] = append(sent[f.Type], f.To)
		}
	}
	choice, only := strings.CutPrefix(choice, "only ")
	choice, enters := strings.CutPrefix(choice, "enters")
	if choice == "nothing" || choice == "waits, and sends nothing" {
		return len(sent) == 0 && len(e.Entered) == 0
	}
	posts := strings.FieldsFunc(strings.TrimPrefix(strings.TrimPrefix(choice, ", and "), "sends "), func(r rune) bool { return r == ';' })
	for _, post := range posts {
		if kind, to, _ := strings.Cut(strings.TrimSpace(post), " to "); engine.SetOf(sent[kind]...).String() != to {
			return false
		}
	}
	if only {
		return len(posts) == len(sent) && enters == (len(e.Entered) > 0)
	}
	return !enters || len(e.Entered) > 0
}

func TestExactlyOneChoiceIsTrue(t *testing.T) {
	places := map[int]int{}
	for _, s := range samples() {
		line := open(t, s.name, s.o)
		asked, _ := sit(line, true)
		if len(asked) < 2 && len(s.o.Set) == 0 {
			t.Errorf("%v: only %d questions", s, len(asked))
		}
		for _, q := range asked {
			if len(q.Choices) < 2 || len(q.Choices) > quiz.MaxChoices || q.Why == "" {
				t.Errorf("%v: %+v", s, q)
			}
			for i, choice := range q.Choices {
				if isTrue(q, choice, line.Setup()) != (i == q.Answer) {
					t.Errorf("%v: %q is misjudged in %+v", s, choice, q)
				}
			}
			if q.Kind == quiz.Reaction && len(q.Choices) == quiz.MaxChoices {
				places[q.Answer]++
			}
		}
	}
	for place := range quiz.MaxChoices {
		if 2*places[place] < places[(place+1)%quiz.MaxChoices] {
			t.Errorf("the answer's place gives it away: %v", places)
		}
	}
}

func TestTheSameRunGivesTheSameQuestions(t *testing.T) {
	o := scenario.Overrides{Set: []string{"think=3", "delay=exp:1"}}
	first, _ := sit(open(t, "maekawa", o), true)
	if second, _ := sit(open(t, "maekawa", o), true); len(first) < 10 || !reflect.DeepEqual(first, second) {
		t.Errorf("%d questions, then %d or others", len(first), len(second))
	}
}

func TestATopicComesBackOnlyIfItWasGotWrong(t *testing.T) {
	count := func(asked []*quiz.Question) (n int) {
		for _, q := range asked {
			if q.Message != nil && q.Message.Type == "REQUEST" {
				n++
			}
		}
		return n
	}
	o := scenario.Overrides{Nodes: "5", Do: []string{"request 1"}}
	known, good := sit(open(t, "ricart-agrawala", o), true)
	missed, bad := sit(open(t, "ricart-agrawala", o), false)
	if count(known) != 1 || count(missed) != 4 {
		t.Errorf("of four like steps, %d are asked when known and %d when missed", count(known), count(missed))
	}
	if n := len(known); good != (quiz.Score{Right: n, Answered: n, Streak: n}) || bad != (quiz.Score{Answered: len(missed)}) {
		t.Errorf("the scores are %+v and %+v", good, bad)
	}
}

func TestOutcomes(t *testing.T) {
	for _, c := range []struct {
		name string
		do   []string
		want string
	}{
		{"maekawa:no-inquire", nil, "nobody"},
		{"ricart-agrawala", []string{"request 3", "request 2"}, "node 2"},
		{"ricart-agrawala", []string{"request 2"}, ""},
		{"bully", []string{"kill 5", "elect 1"}, "node 4 alone"},
		{"bully", []string{"partition 1,2 | 3,4,5", "elect 1"}, "more than one node"},
		{"bully", []string{"kill 5", "elect 1", "at 5 kill 4"}, "node 3 alone"},
	} {
		var answers []string
		asked, _ := sit(open(t, c.name, scenario.Overrides{Do: c.do}), true)
		for _, q := range asked {
			if q.Kind != quiz.Reaction {
				answers = append(answers, q.Choices[q.Answer])
			}
			if q.Kind == quiz.NextLeader && c.want == "node 3 alone" && q.Step < 10 {
				t.Error("the class is asked before a crash that it cannot foresee")
			}
		}
		if got := strings.Join(answers, ", "); got != c.want {
			t.Errorf("%s %q: the answers are %q, not %q", c.name, c.do, got, c.want)
		}
	}
}
