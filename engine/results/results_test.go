package results

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

func follow(t *testing.T, target string, o scenario.Overrides) (*Log, *engine.Sim) {
	t.Helper()
	built, err := scenario.FromBytes("test.yaml", []byte("algorithm: "+target)).Build(algorithms.Catalogue(), o)
	if err != nil {
		t.Fatal(err)
	}
	log, sim := New(), engine.NewSim(built.Setup)
	for e := sim.Observe(); e != nil; e = sim.Observe() {
		log.Follow(e)
	}
	return log, sim
}

func TestLinesGiveTheTextbookCosts(t *testing.T) {
	for _, c := range []struct {
		target       string
		script, want []string
	}{
		{"ricart-agrawala", []string{"request 1", "request 2"}, []string{"1 2 4", "2 4 4"}},
		{"lamport", []string{"request 1", "request 1"}, []string{"1 2 6", "1 5 6"}},
		{"maekawa", []string{"request 1", "at 10 request 5"}, []string{"1 2 6", "5 2 6"}},
		{"maekawa", []string{"request 1", "drop 1->2"}, []string{"1 7 6"}},
		{"sqrtn-g", []string{"request 1", "request 1", "request 1"}, []string{"1 2 6", "1 3 0", "1 4 0"}},
		{"central", []string{"request 1", "at 10 request 3"}, []string{"1 2 3", "3 0 0"}},
		{"suzuki-kasami", []string{"request 2", "at 10 request 2"}, []string{"2 2 5", "2 0 0"}},
		{"bully", []string{"kill 5", "elect 1"}, []string{"4 22 19"}},
	} {
		log, _ := follow(t, c.target, scenario.Overrides{Do: c.script})
		var got []string
		for _, line := range log.Lines() {
			got = append(got, fmt.Sprint(line.Node, line.Response, line.Messages))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s %q: node, response and messages are %q, want %q", c.target, c.script, got, c.want)
		}
	}
}

func TestEveryMessageIsChargedOnce(t *testing.T) {
	var script []string
	for i := range 21 {
		script = append(script, fmt.Sprintf("at %d request %d", i/2, i*3%7+1))
	}
	for _, target := range []string{"lamport", "ricart-agrawala", "maekawa", "sqrtn-g", "central", "suzuki-kasami", "raymond"} {
		log, sim := follow(t, target, scenario.Overrides{Nodes: "7", Do: script, Set: []string{"delay=0.5..2"}})
		var charged int64
		for _, line := range log.Lines() {
			charged += line.Messages
		}
		if sent := sim.Counts().Total; charged != sent || len(log.Lines()) != len(script) {
			t.Errorf("%s: %d lines bear %d messages, want %d and %d", target, len(log.Lines()), charged, len(script), sent)
		}
	}
}

func TestALongRunKeepsLittleAndItsMeansAreTrue(t *testing.T) {
	log, sim := follow(t, "maekawa", scenario.Overrides{Until: "8000", Set: []string{"think=20"}})
	stats, lines, means := sim.Stats(), log.Lines(), log.Means()
	if last := lines[len(lines)-1]; len(lines) != KeptLines || int64(last.Number) != *stats.Entries || len(log.lines) > 2*KeptLines {
		t.Errorf("%d lines end at number %d of %d", len(lines), last.Number, *stats.Entries)
	}
	if len(means) < keptPoints/2 || len(means) > keptPoints {
		t.Errorf("%d points are kept", len(means))
	}
	last := means[len(means)-1]
	if math.Abs(last.Response / *stats.MeanWait - 1) > 0.01 || math.Abs(last.Messages / *stats.MessagesPerEntry - 1) > 0.01 {
		t.Errorf("the last means are %+v, and the run's are %v and %v", last, *stats.MeanWait, *stats.MessagesPerEntry)
	}
}

func TestACloneIsNotChargedForLaterMessages(t *testing.T) {
	about := engine.NewRequest(1, 1)
	log := New()
	log.Follow(&engine.Event{Sent: []engine.Flight{{From: 1, About: about}}, Entered: []engine.Entry{{Node: 1}}})
	clone := log.Clone()
	log.Follow(&engine.Event{Sent: []engine.Flight{{From: 1, About: about, Role: engine.Announces}}})
	if got, kept := log.Lines()[0].Messages, clone.Lines()[0].Messages; got != 2 || kept != 1 {
		t.Errorf("the log has %d messages and its clone %d, want 2 and 1", got, kept)
	}
}
