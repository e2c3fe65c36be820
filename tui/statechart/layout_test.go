package statechart

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/tui/canvas"
)

// flaw returns the first way in which a layout is not a faithful drawing of its chart.
func flaw(l *Layout, width, height int) error {
	whole := canvas.Rect{W: width, H: height}
	var solids []canvas.Rect
	for _, box := range l.Boxes {
		solids = append(solids, box.Rect)
	}
	for i, route := range l.Routes {
		if a := l.Arrows[i]; a.From != a.To {
			if err := routeFlaw(l, a, route); err != nil {
				return fmt.Errorf("the arrow %q: %w", a, err)
			}
			if !slices.Contains(solids, route.Label) {
				solids = append(solids, route.Label)
			}
		}
	}
	for i, r := range solids {
		if r.Intersect(whole) != r || slices.ContainsFunc(solids[:i], func(other canvas.Rect) bool { return !r.Intersect(other).Empty() }) {
			return fmt.Errorf("the box or label at %v is cut off or overlaps another", r)
		}
	}
	return nil
}

func routeFlaw(l *Layout, a Arrow, route Route) error {
	cells := route.Cells
	if len(cells) < 3 || route.Label.W != a.labelSize().W {
		return errors.New("it has no line or no label")
	}
	head := cells[len(cells)-1]
	if !onBorder(l.box(a.From), cells[0]) || !onBorder(l.box(a.To), headingOf(cells[len(cells)-2], head).from(head, 1)) {
		return errors.New("it does not join its states")
	}
	if !slices.ContainsFunc(cells, func(p canvas.Point) bool { return route.Label.Contains(p.X, p.Y) }) {
		return errors.New("its label is not on its line")
	}
	for i, p := range cells[1:] {
		inBox := slices.ContainsFunc(l.Boxes, func(b Box) bool { return b.Contains(p.X, p.Y) })
		underLabel := slices.ContainsFunc(l.Routes, func(r Route) bool { return r.Label != route.Label && r.Label.Contains(p.X, p.Y) })
		if inBox || underLabel || distance(cells[i], p) != 1 || p.X < 0 || p.Y < 0 || p.X >= l.W || p.Y >= l.H {
			return fmt.Errorf("it is broken or hidden at %v", p)
		}
	}
	return nil
}

func onBorder(r canvas.Rect, p canvas.Point) bool {
	return r.Contains(p.X, p.Y) && !r.Inset(1, 1).Contains(p.X, p.Y)
}

func TestEveryAlgorithmIsDrawnOnAZoomedScreen(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		for _, size := range []canvas.Point{{X: 76, Y: 18}, {X: 136, Y: 35}} {
			if l := Of(a).Layout(size.X, size.Y); l == nil {
				t.Errorf("%s has no layout at %v", a.FullName(), size)
			} else if err := flaw(l, size.X, size.Y); err != nil {
				t.Errorf("%s at %v: %v", a.FullName(), size, err)
			}
		}
	}
}

func TestRandomChartsAreDrawnFaithfullyOrNotAtAll(t *testing.T) {
	chance, drawn := rand.New(rand.NewPCG(3, 4)), 0
	states := []string{"follower", "leader", "electing", "waiting", "down", "a", "b", "状態"}
	labels := []string{"", "t", "go", "ANSWER", "a rather long label"}
	const charts = 30
	for range charts {
		var moves []engine.Move
		for range chance.IntN(10) {
			moves = append(moves, move(states[chance.IntN(len(states))], states[chance.IntN(len(states))], labels[chance.IntN(len(labels))]))
		}
		width, height := 40+chance.IntN(80), 12+chance.IntN(24)
		if l := Of(withMoves(t, "bully", moves...)).Layout(width, height); l != nil {
			if drawn++; flaw(l, width, height) != nil {
				t.Errorf("%q at %d×%d: %v", moves, width, height, flaw(l, width, height))
			}
		}
	}
	if drawn < charts/2 {
		t.Errorf("only %d of %d charts were drawn", drawn, charts)
	}
}

func TestAChartIsTheSameEveryTime(t *testing.T) {
	a := find(t, "bully")
	if first, second := (&Planner{Chart: New(a)}).Layout(90, 24), (&Planner{Chart: New(a)}).Layout(90, 24); !reflect.DeepEqual(first, second) {
		t.Error("two layouts of one chart differ")
	}
}

func TestAHugeChartIsRefused(t *testing.T) {
	var moves []engine.Move
	for i := range MaxStates {
		moves = append(moves, move(fmt.Sprint(i), fmt.Sprint(i+1), "next"))
	}
	if Of(withMoves(t, "central", moves...)).Layout(maxWidth, maxHeight) != nil {
		t.Error("it was laid out")
	}
}

// BenchmarkFirstLayout is the cost of the first frame at a size. Later frames look the layout up.
func BenchmarkFirstLayout(b *testing.B) {
	for _, name := range []string{"ricart-agrawala", "sqrtn-g", "fast-bully"} {
		for _, size := range []canvas.Point{{X: 76, Y: 18}, {X: 196, Y: 45}} {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.X, size.Y), func(b *testing.B) {
				for b.Loop() {
					(&Planner{Chart: New(find(b, name))}).Layout(size.X, size.Y)
				}
			})
		}
	}
}
