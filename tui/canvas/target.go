package canvas

import "slices"

// Target is what a click on some cells means. Whoever draws it chooses the kinds.
type Target struct {
	Kind  string
	Value int
}

type placedTarget struct {
	Target
	area Rect
}

// Mark makes a rectangle a click target, above those marked before.
func (c Canvas) Mark(r Rect, t Target) {
	if r = c.inGrid(r).Intersect(c.clip); !r.Empty() {
		c.grid.targets = append(c.grid.targets, placedTarget{t, r})
	}
}

// TargetAt returns the topmost target at a cell.
func (c Canvas) TargetAt(x, y int) (Target, bool) {
	if c.index(x, y) >= 0 {
		for _, t := range slices.Backward(c.grid.targets) {
			if t.area.Contains(x+c.x, y+c.y) {
				return t.Target, t.Target != Target{}
			}
		}
	}
	return Target{}, false
}
