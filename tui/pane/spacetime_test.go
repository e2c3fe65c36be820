package pane_test

import (
	"regexp"
	"strings"
	"testing"

	"conclave/engine"
	"conclave/tui/pane"
)

// nodeLine returns a node's line of the diagram, with messages left out and each run of one glyph written once.
func nodeLine(t *testing.T, s *pane.Scene, id engine.ID, scroll int) string {
	t.Helper()
	c, _ := drawPane(pane.SpaceTime, s, 160, 16, scroll)
	row := strings.Split(c.Plain(), "\n")[targetAreas(c, pane.NodeTarget)[int(id)].Y]
	row = regexp.MustCompile(`^ *\d+ |[\x{2800}-\x{28ff}·]`).ReplaceAllString(row, "")
	for glyph := range strings.SplitSeq("─╌█░▒═ ", "") {
		row = regexp.MustCompile(glyph+"+").ReplaceAllString(row, glyph)
	}
	return row
}

func checkLines(t *testing.T, s *pane.Scene, scroll int, want map[engine.ID]string) {
	t.Helper()
	for id, line := range want {
		if got := nodeLine(t, s, id, scroll); got != line {
			t.Errorf("node %v's line is %s, want %s", id, got, line)
		}
	}
}

func TestLinesShowClocksAndStates(t *testing.T) {
	st := newStage(t, "algorithm: ricart-agrawala, nodes: 2", "request 1", "at 5 pause 2", "at 6 kill 2", "at 7 revive 2").step(20)
	s := st.fullScene(1)
	checkLines(t, s, 0, map[engine.ID]string{1: "─●1╌●3█◇4─", 2: "─●2─●2▒✕░●2─"})
	checkLines(t, s, 4, map[engine.ID]string{1: "─●1╌●3█", 2: "─●2─"})
	s.ShowVectors = true
	checkLines(t, s, 0, map[engine.ID]string{1: "─●[1,0]╌●[2,1]█◇[3,1]─"})
}

func TestLinesShowLeadershipAndJoining(t *testing.T) {
	s := newStage(t, "algorithm: bully, nodes: 2", "kill 2", "at 1 join 9").step(20).scene(1)
	checkLines(t, s, 0, map[engine.ID]string{2: "═✕░", 9: " ●0═"})
}

func TestAChosenEventSortsTheOthers(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala", "request 1").step(20).scene(1)
	s.Step = 2
	checkLines(t, s, 0, map[engine.ID]string{1: "─◀1╌▶3╌▶4█▶5─", 2: "─◆2─", 3: "─○2─"})
	paneShows(t, pane.SpaceTime, s, 100, 16, "◀ before ▶ after ○ concurrent ◆ REQUEST (1,1) 1→2")
}

func TestLostAndTravellingMessagesAreDrawn(t *testing.T) {
	c, _ := drawPane(pane.SpaceTime, newStage(t, "algorithm: ricart-agrawala", "request 1", "drop 1->2").step(2).scene(1), 100, 16, 0)
	above, _, _ := strings.Cut(c.Plain(), "Lamport")
	if strings.Count(above, "✕") != 1 || strings.Count(above, "▶") != 1 || !strings.Contains(above, "REQUEST") {
		t.Errorf("want one REQUEST lost and one on its way:\n%s", above)
	}
}

func TestTheLatestOrChosenEventIsInSight(t *testing.T) {
	s := newStage(t, "algorithm: maekawa, nodes: 31, set: {think: 40, delay: 0.5..2}").step(3000).scene(engine.Nobody)
	s.Selected = s.Last.Node
	for _, step := range []int{0, 2990, 2500, 1700} {
		s.Step = step
		c, _ := drawPane(pane.SpaceTime, s, 78, 12, 0)
		if step == 0 {
			step = 3000
		}
		if _, found := targetAreas(c, pane.StepTarget)[step]; !found {
			t.Errorf("step %d cannot be clicked:\n%s", step, c.Plain())
		}
	}
}

func TestNextEventPassesOverOtherSteps(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala", "request 1", "say Look.", "drop 1->2").step(4).scene(1)
	for _, c := range []struct{ from, direction, want int }{{0, -1, 4}, {4, -1, 1}, {1, -1, 1}, {1, 1, 4}, {4, 1, 4}} {
		if s.Step = c.from; pane.NextEvent(s, c.direction) != c.want {
			t.Errorf("%+v: got %d", c, pane.NextEvent(s, c.direction))
		}
	}
}

func TestChangesToTheNetworkAreNamedOnTheAxis(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala", "at 1000.25 request 1", "at 1000.5 partition 1 | 2", "at 1000.75 heal").step(3).scene(1)
	paneShows(t, pane.SpaceTime, s, 100, 12, "t 1000.25 1000.5 partition 1 | 2 1000.75 heal")
}
