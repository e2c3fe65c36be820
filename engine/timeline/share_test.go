package timeline_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
)

func seen(line *timeline.Timeline) []string {
	known, _ := line.Length()
	all := append(told(line.Events(1, known)), state(line.Sim()), string(scenario.Marshal(line.Setup())))
	if last := line.Last(); last != nil {
		all = append(all, told([]*engine.Event{last})...)
	}
	return all
}

// A follower that misses any number of moves still shows what the leader does, and copies of it disturb neither.
func TestFollowerShowsWhatTheLeaderDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		leader := timeline.New(setupOf(t, rapid.SampledFrom(algorithms.Catalogue().Names()).Draw(t, "algorithm"), scenario.Overrides{}))
		follower := timeline.Following(leader.Bookmark())
		for range rapid.IntRange(1, 6).Draw(t, "updates") {
			for range rapid.IntRange(1, 3).Draw(t, "moves") {
				wander(t, leader)
			}
			follower.Follow(leader.Bookmark())
			wander(t, follower.Copy(timeline.Allowance{Events: 100, Actions: 1}))
			if got, want := seen(follower), seen(leader); !slices.Equal(got, want) || follower.Err() != nil {
				t.Fatalf("the follower (%v) shows\n%q\nbut the leader\n%q", follower.Err(), got, want)
			}
			if !follower.Bookmark().Equal(leader.Bookmark()) || !slices.Equal(follower.Marks(50), leader.Marks(50)) {
				t.Fatalf("the follower is at %+v, but the leader at %+v", follower.Bookmark(), leader.Bookmark())
			}
		}
	})
}

func TestCopyStopsAtItsAllowance(t *testing.T) {
	line := at(loaded(t, "7"), 1000)
	kill := engine.Action{Verb: engine.DoKill, Node: 1}

	far := line.Copy(timeline.Allowance{Events: 50, Actions: 1})
	if far.Seek(5000); far.Position() != 1050 || !errors.Is(far.Act(kill), timeline.ErrSpent) {
		t.Errorf("a copy with 50 events ran to %d, or took an action there", far.Position())
	}
	if far.Seek(3); far.Position() != 3 || far.Err() != nil {
		t.Errorf("a spent copy went back to %d (%v)", far.Position(), far.Err())
	}

	busy := line.Copy(timeline.Allowance{Events: 50, Actions: 1})
	act(t, busy, "kill 2")
	if err := busy.Act(kill); !errors.Is(err, timeline.ErrSpent) {
		t.Errorf("a second action gave %v", err)
	}
}
