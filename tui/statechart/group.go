package statechart

import (
	"slices"

	"conclave/engine"
	"conclave/tui/canvas"
)

// AnyOfGroup stands for the group's frame at the start of an arrow.
const AnyOfGroup = "\x00group"

func isFrame(end string) bool { return end == Any || end == AnyOfGroup }

// grouped returns the chart with a frame round the main states that have the most moves in common, so that each such
// move is one arrow. It returns nil if that would save no arrow.
func (c *Chart) grouped() (best *Chart) {
	for _, a := range c.Arrows {
		group := c.sources(a)
		if len(group) < 2 || c.RegionOf(a.To) != 0 {
			continue
		}
		if g := c.withGroup(group); len(g.Arrows) < len(c.Arrows) && (best == nil || len(g.Arrows) < len(best.Arrows)) {
			best = g
		}
	}
	return best
}

// sources returns the other live states that have an arrow like this one.
func (c *Chart) sources(a Arrow) (states []string) {
	for _, other := range c.Arrows {
		if alike(a, other) && other.From != other.To && other.From != engine.DownState {
			states = append(states, other.From)
		}
	}
	return states
}

func (c *Chart) withGroup(group []string) *Chart {
	g := &Chart{Regions: c.Regions, Group: group}
	for _, a := range c.Arrows {
		sources := c.sources(a)
		common := len(sources) > 1 && !slices.ContainsFunc(group, func(state string) bool { return state != a.To && !slices.Contains(sources, state) })
		if common && a.From != a.To && slices.Contains(group, a.From) {
			a.From = AnyOfGroup
		}
		for _, label := range a.Labels {
			g.add(engine.Move{From: a.From, To: a.To, Label: label})
		}
	}
	return g
}

// members returns the positions of the group's states in the main region.
func (c *Chart) members() (positions []int) {
	for _, state := range c.Group {
		positions = append(positions, slices.Index(c.Regions[0], state))
	}
	return positions
}

// block returns the part of a lattice that some states' seats span.
func block(seats []canvas.Point, states []int) canvas.Rect {
	low, high := seats[states[0]], seats[states[0]]
	for _, state := range states {
		p := seats[state]
		low, high = canvas.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, canvas.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return canvas.Rect{X: low.X, Y: low.Y, W: high.X - low.X + 1, H: high.Y - low.Y + 1}
}

// padding is the cells from the group's boxes out to its frame, the frame included.
type padding struct{ sides, above, below int }

// groupPadding leaves room above the boxes for the arrows that come to them from a frame.
func (c *Chart) groupPadding(roomy bool) padding {
	p := padding{sides: 3, above: 2, below: 2}
	for _, a := range c.Arrows {
		if isFrame(a.From) && slices.Contains(c.Group, a.To) {
			p.above = max(p.above, len(a.Labels)+2)
		}
	}
	if roomy {
		p.above++
	}
	return p
}

// reserve widens the gaps round a block of the lattice.
func (p padding) reserve(b canvas.Rect, columns, rows track) {
	columns.gaps[b.X].add(p.sides)
	columns.gaps[b.X+b.W].add(p.sides)
	rows.gaps[b.Y].add(p.above)
	rows.gaps[b.Y+b.H].add(p.below)
}

// frame returns the group's frame, in the region's own coordinates.
func (p padding) frame(b canvas.Rect, columns, rows track) canvas.Rect {
	x, y := columns.start(b.X)-p.sides, rows.start(b.Y)-p.above
	return canvas.Rect{X: x, Y: y, W: columns.end(b.X+b.W-1) + p.sides - x, H: rows.end(b.Y+b.H-1) + p.below - y}
}
