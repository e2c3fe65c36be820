package pane_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

var classroomPanes = map[string]pane.Pane{
	"network": pane.Network, "node": pane.Node, "locks": pane.Locks, "timers": pane.Timers,
	"in flight": pane.InFlight, "log": pane.Log, "counts": pane.Counts,
}

// troubledStage returns a busy run of an algorithm that meets every fault.
func troubledStage(t testing.TB, a *engine.Algorithm, n int) *stage {
	start := "request"
	if a.Family() == engine.Election {
		start = "elect"
	}
	script := []string{"say Watch.", "delay 1 0.5", "delay 2->1 2", start + " 1", start + " 2", fmt.Sprint(start, " ", n),
		"at 1.5 pause 2", fmt.Sprint("at 2 kill ", n), "at 3 partition 1 | 2", "at 5 heal", "resume 2", fmt.Sprint("at 7 revive ", n)}
	if a.Family() == engine.Election {
		script = append(script, "join 4000")
	}
	return newStage(t, fmt.Sprintf("algorithm: %q, nodes: %d, set: {loss: 0.05}", a.FullName(), n), script...)
}

func TestPanesKeepToTheirRectangleAndToASCII(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, a := range algorithms.Catalogue() {
		for _, n := range []int{2, 7, 13, 50} {
			st := troubledStage(t, a, n)
			for round := range 16 {
				s := st.scene(engine.ID(chance.IntN(n+2) - 1))
				s.Theme, s.Time = themes.ASCII, st.sim.Now()+engine.Second/3
				for name, p := range classroomPanes {
					most := []int{3, 8, 20, 40}[round%4]
					area := canvas.Rect{X: 1, Y: 1, W: chance.IntN(most * 3), H: chance.IntN(most)}
					if fault := trespass(p, s, area, chance.IntN(3)*chance.IntN(200)); fault != "" {
						t.Fatalf("%s of %s, N=%d, step %d, %v: %s", name, a.FullName(), n, st.sim.Steps(), area, fault)
					}
				}
				st.step(1 + n/3)
			}
		}
	}
}

func trespass(p pane.Pane, s *pane.Scene, area canvas.Rect, scroll int) string {
	c := canvas.New(area.W+2, area.H+2, s.Theme)
	p(c.Sub(area), s, scroll)
	if strings.ContainsFunc(c.Plain(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return "not ASCII:\n" + c.Plain()
	}
	if c.Clear(area); strings.TrimSpace(c.Plain()) != "" {
		return "drew outside:\n" + c.Plain()
	}
	return ""
}

// BenchmarkClassroomPanes draws every pane as at 200×50, just after a step, so that no view is kept from before.
func BenchmarkClassroomPanes(b *testing.B) {
	for _, run := range []struct {
		algorithm string
		n, steps  int
	}{{"maekawa", 13, 40}, {"ricart-agrawala", 13, 40}, {"maekawa", 1024, 2000}} {
		b.Run(fmt.Sprint(run.algorithm, "/", run.n), func(b *testing.B) {
			var script []string
			for id := range min(run.n, 50) {
				script = append(script, fmt.Sprint("request ", id+1))
			}
			st := newStage(b, fmt.Sprintf("algorithm: %s, nodes: %d", run.algorithm, run.n), script...).step(run.steps)
			var c canvas.Canvas
			for b.Loop() {
				st.memory.Forget()
				c = c.Reset(200, 50, themes.Dark)
				s := st.scene(2)
				pane.Network(c.Sub(canvas.Rect{W: 130, H: 32}), s, 0)
				pane.Log(c.Sub(canvas.Rect{Y: 34, W: 130, H: 14}), s, 0)
				for i, p := range []pane.Pane{pane.Node, pane.Locks, pane.Timers, pane.InFlight, pane.Counts} {
					p(c.Sub(canvas.Rect{X: 132, Y: i * 10, W: 66, H: 10}), s, 0)
				}
			}
		})
	}
}
