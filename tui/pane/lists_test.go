package pane_test

import (
	"fmt"
	"testing"

	"conclave/engine"
	"conclave/tui/pane"
)

func crossingRequests(t *testing.T) *stage {
	return newStage(t, "algorithm: maekawa", "request 1", "request 2", "request 6").step(8)
}

func TestNodeShowsWhatItKnows(t *testing.T) {
	st := crossingRequests(t)
	paneShows(t, pane.Node, st.scene(2), 40, 10, "WAITING", "request (1,2)", "quorum 2✓ 6? 7?", "locked for (1,2)", "queue (1,1)")
	paneShows(t, pane.Node, st.scene(2), 40, 3, "↓", "!queue")
	paneShows(t, pane.Node, st.scene(engine.Nobody), 40, 3, "Select a node")
}

func TestLocksLeaveOutWhatIsEmptyOrHasNoRoom(t *testing.T) {
	s := crossingRequests(t).scene(2)
	paneShows(t, pane.Locks, s, 70, 8, "2 waiting (1,2) 2✓ 6? 7? (1,2) (1,1)", "3 idle 3 4 6 free", "!token", "!resource")
	paneShows(t, pane.Locks, s, 22, 8, "node lock queue", "2 (1,2) (1,1)")
	paneShows(t, pane.Locks, newStage(t, "algorithm: raymond").scene(1), 70, 8, "◆ here", "→ 1", "!lock")
}

func TestATableThatCannotScrollKeepsTheBusiestNodes(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala, nodes: 50", "kill 30", "request 44").step(2).scene(44)
	paneShows(t, pane.BusiestLocks, s, 26, 6, "2 idle 30 down 44 waiting +46 more", "!↓")
	paneShows(t, pane.Node, s, 26, 6, "answers 1–43? 45–50?")
	s.Selected = 9
	paneShows(t, pane.BusiestLocks, s, 26, 6, "9 idle 30 down")
}

func TestTimersCountDownWithTheDisplayedTime(t *testing.T) {
	st := newStage(t, "algorithm: bully, set: {t2: 4}", "kill 5", "elect 1")
	paneShows(t, pane.Timers, st.scene(1), 50, 8, "No timer")
	s := st.step(2).scene(1)
	s.Time = engine.Second / 2
	paneShows(t, pane.Timers, s, 50, 8, "1 t2 3.50 ━━━━━━━━━─ 4.00")
	paneShows(t, pane.Node, s, 50, 8, "timer t2 3.50 s")
	paneShows(t, pane.Locks, s, 50, 8, "1 electing", "t2 3.50", "2 follower 5✕", "!queue")
}

func TestInFlightGivesArrivalsAndWhatAwaits(t *testing.T) {
	s := newStage(t, "algorithm: lamport", "delay 2 1.5", "kill 3", "request 1").step(3).scene(1)
	paneShows(t, pane.InFlight, s, 80, 5, "1.00 3 is down REQUEST (1,1) 1→2 0.00 ──────── 2.50")
}

func TestCountsListEveryType(t *testing.T) {
	s := newStage(t, "algorithm: lamport", "request 1").step(3).scene(1)
	paneShows(t, pane.Counts, s, 40, 6, "total 4", "REQUEST 2 ■■", "RELEASE 0")
}

func TestLogWrapsWholeSentences(t *testing.T) {
	st := crossingRequests(t)
	for _, width := range []int{30, 76, 140} {
		c, _ := drawPane(pane.Log, st.scene(1), width, 80, 0)
		for _, e := range st.events {
			canvasShows(t, c, e.Narration())
		}
		canvasShows(t, c, "▶ 1.00 REQUEST (1,6)", "6→1", "!↑")
	}
}

func TestLogShowsCaptionsAndViolations(t *testing.T) {
	st := newStage(t, "algorithm: 'maekawa:no-inquire'", "say 세 노드가 요청합니다", "request 1", "request 2", "request 6").step(99)
	paneShows(t, pane.Log, st.scene(1), 100, 60, "“세 노드가 요청합니다”", "✗ DEADLOCK: Nothing is left to happen")
}

func TestLogScrollsFromTheNewestToTheOldest(t *testing.T) {
	var script []string
	for i := range 20 {
		script = append(script, fmt.Sprintf("say line %d.", i+1))
	}
	st := newStage(t, "algorithm: lamport", script...).step(20)
	c, extent := drawPane(pane.Log, st.scene(1), 40, 4, 0)
	canvasShows(t, c, "line 17.", "▶ 0.00 “line 20.”", "↑", "!↓")
	c, extent = drawPane(pane.Log, st.scene(1), 40, 4, extent.Height)
	canvasShows(t, c, "line 1.", "line 4.", "↓", "!↑", "!▶")
	if extent != (pane.Extent{Height: 20, FromEnd: true}) {
		t.Errorf("at the top, the extent is %v", extent)
	}

	s := st.scene(1)
	s.Filter = "seven"
	paneShows(t, pane.Log, s, 40, 4, `matches "seven"`)
	s.Matches = st.events[6:7]
	paneShows(t, pane.Log, s, 40, 4, "line 7.", "!line 20.")
}
