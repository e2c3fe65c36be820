package pane_test

import (
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

// stage is a run that panes can be drawn from.
type stage struct {
	testing.TB
	sim    *engine.Sim
	events []*engine.Event
	memory pane.Memory
}

// newStage starts a run from a scenario's keys, given on one line, and its script.
func newStage(t testing.TB, keys string, script ...string) *stage {
	t.Helper()
	built, err := scenario.FromBytes("test.yaml", []byte("{"+keys+"}")).Build(algorithms.Catalogue(), scenario.Overrides{Do: script})
	if err != nil {
		t.Fatal(err)
	}
	return &stage{TB: t, sim: engine.NewSim(built.Setup)}
}

// step takes up to n steps.
func (st *stage) step(n int) *stage {
	for range n {
		if e := st.sim.Observe(); e != nil {
			st.events = append(st.events, e)
		}
	}
	return st
}

func (st *stage) scene(selected engine.ID) *pane.Scene {
	s := &pane.Scene{
		Sim: st.sim, Theme: themes.Dark, Selected: selected, Memory: &st.memory,
		Events: func(from, to int) []*engine.Event { return st.events[from:to] },
	}
	if len(st.events) > 0 {
		s.Last = st.events[len(st.events)-1]
	}
	return s
}

func drawPane(p pane.Pane, s *pane.Scene, width, height, scroll int) (canvas.Canvas, pane.Extent) {
	c := canvas.New(width, height, s.Theme)
	return c, p(c, s, scroll)
}

// paneShows checks for each text, however it is spaced or wrapped. One that starts with ! must be absent.
func paneShows(t testing.TB, p pane.Pane, s *pane.Scene, width, height int, texts ...string) {
	t.Helper()
	c, _ := drawPane(p, s, width, height, 0)
	canvasShows(t, c, texts...)
}

func canvasShows(t testing.TB, c canvas.Canvas, texts ...string) {
	t.Helper()
	all := strings.Join(strings.Fields(c.Plain()), " ")
	for _, text := range texts {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(all, bare) == absent {
			t.Errorf("want %q in\n%s", text, c.Plain())
		}
	}
}

// targetAreas returns the rectangle around each click target of a kind.
func targetAreas(c canvas.Canvas, kind string) map[int]canvas.Rect {
	areas := map[int]canvas.Rect{}
	for y := range c.H {
		for x := range c.W {
			if target, _ := c.TargetAt(x, y); target.Kind == kind {
				r, known := areas[target.Value]
				if !known {
					r = canvas.Rect{X: x, Y: y}
				}
				r.W, r.H = x-r.X+1, y-r.Y+1
				areas[target.Value] = r
			}
		}
	}
	return areas
}
