package algorithms_test

import (
	"flag"
	"fmt"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

var runs = flag.Uint64("runs", 500, "random runs of each correct algorithm")

// TestCorrectAlgorithmsSurviveFaults prints a failing run as a scenario file.
func TestCorrectAlgorithmsSurviveFaults(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		if a.Flaw != "" {
			continue
		}
		t.Run(a.FullName(), func(t *testing.T) {
			for seed := range *runs {
				run := stormAndCalm(a, seed)
				if err := run.verdict(); err != nil {
					t.Fatalf("seed %d: %v\n%s", seed, err, scenario.Marshal(run.Setup()))
				}
			}
		})
	}
}

// TestWaitingOnAFaultIsNoDeadlock never ends the faults, so it tests that each node says truly whom it waits for.
func TestWaitingOnAFaultIsNoDeadlock(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		if a.Flaw != "" || a.Family() != engine.MutualExclusion {
			continue
		}
		blocked := 0
		for seed := range *runs / 2 {
			run := newTrial(a, seed, false)
			run.storm()
			run.advance(100_000)
			if found := run.Violations(); len(found) > 0 {
				t.Fatalf("seed %d: %s\n%s", seed, found[0].Text, scenario.Marshal(run.Setup()))
			}
			blocked += len(run.Diagnose().Blocked)
		}
		if blocked == 0 {
			t.Errorf("%s: no run left a node blocked", a.FullName())
		}
	}
}

func TestTheSameRunsCatchEachFlaw(t *testing.T) {
	const mostRuns = 20_000
	for _, a := range algorithms.Catalogue() {
		if a.Flaw == "" {
			continue
		}
		t.Run(a.FullName(), func(t *testing.T) {
			for seed := range uint64(mostRuns) {
				run := stormAndCalm(a, seed)
				err := run.verdict()
				if err == nil {
					continue
				}
				if found := run.Violations(); len(found) == 0 || found[0].Property != a.Flaw {
					t.Errorf("seed %d: %v, want %s\n%s", seed, err, a.Flaw, scenario.Marshal(run.Setup()))
				}
				t.Logf("caught at seed %d: %v", seed, err)
				return
			}
			t.Errorf("%d runs found no %s", mostRuns, a.Flaw)
		})
	}
}

func stormAndCalm(a *engine.Algorithm, seed uint64) *trial {
	run := newTrial(a, seed, false)
	run.storm()
	run.calm(1_000_000)
	return run
}

// verdict judges a finished run by its record as well as by the engine's own observers.
func (t *trial) verdict() error {
	result := t.Result()
	switch {
	case t.Err() != nil:
		return t.Err()
	case len(result.Violations) > 0:
		return fmt.Errorf("%s: %s", result.Violations[0].Property, result.Violations[0].Text)
	case result.Ending != engine.Finished:
		return fmt.Errorf("the run has not finished: %v", result.Ending)
	case t.Setup().Algorithm.Family() == engine.Election:
		return agreed(result.Leaders)
	default:
		return servedInTurn(result.Entries, t.owed)
	}
}

func agreed(leaders map[engine.ID]*engine.ID) error {
	highest := engine.Nobody
	for id := range leaders {
		highest = max(highest, id)
	}
	for id, leader := range leaders {
		if leader == nil || *leader != highest {
			return fmt.Errorf("%v names %v, not %v", id, leader, highest)
		}
	}
	return nil
}

func servedInTurn(entries []engine.Entry, owed map[engine.ID]int) error {
	freeFrom, served := map[string]engine.Time{}, map[engine.ID]int{}
	for _, e := range entries {
		if e.Entered < freeFrom[e.Resource] || e.Left == nil {
			return fmt.Errorf("the entry of %v at %v overlaps another, or never ends", e.Node, e.Entered)
		}
		freeFrom[e.Resource] = *e.Left
		served[e.Node]++
	}
	for id, want := range owed {
		if served[id] != want {
			return fmt.Errorf("%v entered %d times for %d surviving requests", id, served[id], want)
		}
	}
	return nil
}
