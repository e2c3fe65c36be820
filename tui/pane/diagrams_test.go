package pane_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/causality"
	"conclave/engine/results"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

var diagramPanes = map[string]pane.Pane{
	"statechart": pane.Statechart, "wall": pane.Wall, "pseudocode": pane.Pseudocode, "space-time": pane.SpaceTime,
	"quorums": pane.Quorums, "internals": pane.Internals, "results": pane.Results,
}

// fullScene is a scene with the results log and the vector clocks too.
func (st *stage) fullScene(selected engine.ID) *pane.Scene {
	s, clocks := st.scene(selected), causality.New(st.sim.Setup().Nodes)
	s.Results = results.New()
	var vectors []causality.Vector
	for _, e := range st.events {
		s.Results.Follow(e)
		vectors = append(vectors, clocks.Follow(e))
	}
	s.Vector = func(step int) causality.Vector { return vectors[step-1] }
	return s
}

func TestDiagramsKeepToTheirRectangleAndToASCII(t *testing.T) {
	chance := rand.New(rand.NewPCG(5, 6))
	for _, a := range algorithms.Catalogue() {
		for _, n := range []int{2, 7, 50} {
			st := troubledStage(t, a, n)
			for round := range 15 {
				s := st.fullScene(engine.ID(chance.IntN(n+2) - 1))
				s.Theme, s.ShowVectors, s.Step = themes.ASCII, round%2 == 0, chance.IntN(2)*chance.IntN(st.sim.Steps()+3)
				for name, p := range diagramPanes {
					// Laying a chart out takes a while, so there is one large size.
					area := canvas.Rect{X: 1, Y: 1, W: 100, H: 30}
					if most := []int{3, 7, 13, 13, 0}[round%5]; most > 0 {
						area.W, area.H = chance.IntN(most*7), chance.IntN(most)
					}
					if fault := trespass(p, s, area, chance.IntN(2)*chance.IntN(60)); fault != "" {
						t.Fatalf("%s of %s, N=%d, step %d, %v: %s", name, a.FullName(), n, st.sim.Steps(), area, fault)
					}
				}
				st.step(2 + n/2)
			}
		}
	}
}

func TestTheChartLightsTheStateAndTheMoveWithoutColour(t *testing.T) {
	st := newStage(t, "algorithm: ricart-agrawala", "request 1", "at 0.5 kill 1", "revive 1").step(1)
	paneShows(t, pane.Statechart, st.scene(1), 100, 30, "┃ WAITING ┃", "│ idle", "━ request ━", "idle ━ request ━▶ waiting", "leave", "crash")
	paneShows(t, pane.Statechart, st.scene(2), 100, 30, "IDLE", "!WAITING", "!━ request")
	paneShows(t, pane.Statechart, st.scene(1), 30, 8, "┏━ idle", "┗▶ WAITING", "inside ◀─ all replied")
	paneShows(t, pane.Statechart, st.step(1).scene(1), 100, 30, "DOWN", "waiting ━ crash ━▶ down", "!WAITING")
	paneShows(t, pane.Statechart, st.step(1).scene(1), 100, 30, "WAITING", "down ━ restart ━▶ waiting")
}

func TestEveryRegionHasItsStateLit(t *testing.T) {
	s := newStage(t, "algorithm: maekawa", "request 1").step(2).scene(2)
	for _, size := range [][2]int{{32, 10}, {100, 30}, {30, 1}} {
		paneShows(t, pane.Statechart, s, size[0], size[1], "IDLE", "LOCKED", "!FREE")
	}
}

func TestFastBullyHasAllItsStatesAtEverySize(t *testing.T) {
	s := newStage(t, "algorithm: fast-bully", "kill 5", "elect 1").step(2).scene(1)
	for _, size := range [][2]int{{32, 10}, {76, 18}, {196, 45}} {
		paneShows(t, pane.Statechart, s, size[0], size[1], "follower", "leader", "ELECTING", "waiting", "answered", "recovering", "down", "start")
	}
}

func TestTheWallReachesEveryNode(t *testing.T) {
	for _, n := range []int{1, 5, 50} {
		s, seen := newStage(t, fmt.Sprint("algorithm: bully, nodes: ", n), "elect 1").step(3).scene(1), map[int]bool{}
		for scroll, height := 0, 1; scroll < height; scroll += 10 {
			c, extent := drawPane(pane.Wall, s, 78, 20, scroll)
			for id := range targetAreas(c, pane.NodeTarget) {
				seen[id] = true
			}
			height = extent.Height
		}
		if len(seen) != n {
			t.Errorf("%d of %d nodes are on the wall", len(seen), n)
		}
	}
}

func TestPseudocodeKeepsTheFiredRuleInSight(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		st := troubledStage(t, a, 5)
		for range 40 {
			s := st.step(1).scene(1)
			if firings := s.Last.Firings; len(firings) == 1 && firings[0].Rule.Code != "" {
				start := strings.Fields(firings[0].Rule.Code)[0]
				paneShows(t, pane.Pseudocode, s, 32, 10, "▶ "+start, fmt.Sprint("node ", s.Last.Node))
			}
		}
	}
}

func TestPseudocodeGivesTheDecidingValues(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala, nodes: 2", "request 2", "request 1").step(3).scene(1)
	for _, width := range []int{40, 120} {
		paneShows(t, pane.Pseudocode, s, width, 20, "mine=(1,1) received=(1,2)", "node 1")
	}
}

func TestTheQuorumGridMarksWhereTwoQuorumsMeet(t *testing.T) {
	s := newStage(t, "algorithm: maekawa").scene(1)
	s.Second, s.HasSecond = 3, true
	paneShows(t, pane.Quorums, s, 34, 12, "▶ Q1 ● ● · ◆ · · ·", "▶ Q3 · · ● ◆ · ● ·", "Q1 and Q3 meet at 4.", "✓ intersection", "!✗")

	s = newStage(t, "algorithm: maekawa, nodes: 3, quorums: {1: [1, 2], 2: [1, 2], 3: [3]}").scene(1)
	paneShows(t, pane.Quorums, s, 34, 12, "Q1 and Q3 do not meet", "✗ intersection", "✗ equal effort", "✓ self-inclusion")

	paneShows(t, pane.Quorums, newStage(t, "algorithm: maekawa, nodes: 200").scene(150), 60, 12, "▶ Q150", "▶ Q151", "meet at")
}

func TestInternalsShowWhatSurvivesACrash(t *testing.T) {
	script := []string{"request 1 disk", "request 1 disk", "request 1 disk", "request 1 disk", "drop 1->2", "kill 1"}
	keys := "algorithm: sqrtn-g, resources: {disk: 2}"
	st := newStage(t, keys, script...).step(5)
	for _, width := range []int{44, 120} {
		paneShows(t, pane.Internals, st.scene(1), width, 30, "forming [●··] 1/3", "sent out [●●●] (1,1)", "to resend REQUEST 1→2", "disk home 2")
	}
	paneShows(t, pane.Internals, st.step(1).scene(1), 44, 30, "forming [···] 0/3", "state down", "request [●●●] (1,1) home 2", "lock (1,1)")

	st = newStage(t, keys+", set: {recovery: false}", script...).step(6)
	paneShows(t, pane.Internals, st.scene(1), 44, 30, "recovery is off", "!(1,1)", "!logged")
}

func TestResultsListEachElectionWithTheMeans(t *testing.T) {
	st := newStage(t, "algorithm: bully", "kill 5", "elect 1", "at 50 revive 5")
	paneShows(t, pane.Results, st.fullScene(1), 60, 8, "Each election")
	s := st.step(100).fullScene(1)
	paneShows(t, pane.Results, s, 44, 8, "2 51.00 5 1.00 s 4 1 22.00 4 22.00 s 19", "mean 11.5 s, 11.5 messages")
	paneShows(t, pane.Results, s, 130, 12, "mean length 11.5 s", "mean messages 11.5")
}

// BenchmarkDiagrams draws each pane zoomed at 200×50, just after a step.
func BenchmarkDiagrams(b *testing.B) {
	const observed = 3000
	for _, run := range []struct {
		algorithm string
		n, steps  int
	}{{"maekawa", 13, observed}, {"ricart-agrawala", 13, 1_000_000}, {"maekawa", 50, observed}, {"maekawa", 1024, 20_000}, {"ricart-agrawala", 1024, 20_000}} {
		st := newStage(b, fmt.Sprintf("algorithm: %s, nodes: %d, set: {think: %d, delay: 0.5..1.5}", run.algorithm, run.n, 5*run.n))
		skipped := st.sim.Advance(run.steps - observed)
		whole := st.step(observed).fullScene(2)
		for name, p := range diagramPanes {
			b.Run(fmt.Sprintf("%s/%s/N=%d/%d", name, run.algorithm, run.n, run.steps), func(b *testing.B) {
				var c canvas.Canvas
				frame := func() {
					st.memory.Forget()
					s := st.scene(2)
					s.Results, s.Step = whole.Results, run.steps-20
					s.Events = func(from, to int) []*engine.Event { return st.events[from-skipped : to-skipped] }
					c = c.Reset(198, 46, themes.Dark)
					p(c, s, 0)
				}
				for frame(); b.Loop(); {
					frame()
				}
			})
		}
	}
}

func TestASmallWallShowsEveryNodesStates(t *testing.T) {
	s := newStage(t, "algorithm: maekawa", "request 7").step(1).scene(1)
	paneShows(t, pane.Wall, s, 78, 13, "Node 7", "WAITING", "LOCKED", "!↓", "!…")
}
