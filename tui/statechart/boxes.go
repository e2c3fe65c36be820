package statechart

import (
	"slices"

	"conclave/engine"
	"conclave/tui/canvas"
)

// LoopSign comes before a label that is written inside its state's box.
const LoopSign = "↻ "

// A large box has room for several arrows on each side.
var smallBox, largeBox = canvas.Rect{W: 10, H: 3}, canvas.Rect{W: 16, H: 5}

// roomyHeight is the height from which a chart can afford more than it needs.
const roomyHeight = 26

// plan is one way to set a chart's boxes out.
type plan struct {
	chart      *Chart
	lattices   []lattice // for each region
	seatings   []seating
	stacked    bool // the regions lie one above the other, not side by side
	downBeside bool // down is to the right of the frame, not below it
}

// track is the columns, or the rows, of a region: the size of each, and the gaps before, between and after them.
type track struct {
	sizes []int
	gaps  []gap
}

// gap is room for arrows. At its snug size they can run straight.
type gap struct{ size, snug, ideal int }

func newTrack(count int, margin, between gap) track {
	t := track{sizes: make([]int, count), gaps: slices.Repeat([]gap{between}, count+1)}
	t.gaps[0], t.gaps[count] = margin, margin
	return t
}

// start returns where a column or row starts. Just past the last one, it is the track's length.
func (t track) start(i int) (at int) {
	for j := range i {
		at += t.gaps[j].size + t.sizes[j]
	}
	return at + t.gaps[i].size
}

func (t track) end(i int) int { return t.start(i) + t.sizes[i] }

func (t track) length() int { return t.start(len(t.sizes)) }

// grow shares spare cells among the gaps of tracks that lie end to end, up to their ideals.
func grow(room int, tracks ...track) {
	for spare := room - total(tracks); spare > 0; spare-- {
		var neediest *gap
		for _, t := range tracks {
			for i := range t.gaps {
				if g := &t.gaps[i]; g.size < g.ideal && (neediest == nil || g.needsMoreThan(*neediest)) {
					neediest = g
				}
			}
		}
		if neediest == nil {
			return
		}
		neediest.size++
	}
}

// needsMoreThan puts first the gap that is nearest to becoming snug, and after all those the most cramped.
func (g gap) needsMoreThan(other gap) bool {
	short, otherShort := g.snug-g.size, other.snug-other.size
	if short > 0 || otherShort > 0 {
		return short > 0 && (otherShort <= 0 || short < otherShort)
	}
	return g.size*other.ideal < other.size*g.ideal
}

// total returns the length of tracks that lie end to end, with a line between each two.
func total(tracks []track) int {
	length := len(tracks) - 1
	for _, t := range tracks {
		length += t.length()
	}
	return length
}

// snugLength returns the length that tracks need for every gap to be snug.
func snugLength(tracks []track, endToEnd bool) (length int) {
	for _, t := range tracks {
		own := t.length()
		for _, g := range t.gaps {
			own += max(g.snug-g.size, 0)
		}
		if endToEnd {
			length += own + min(length, 1)
		} else {
			length = max(length, own)
		}
	}
	return length
}

// fit grows tracks into some room, end to end or alongside one another, and returns the length that they take.
func fit(tracks []track, endToEnd bool, room int) (length int) {
	if endToEnd {
		grow(room, tracks...)
		return total(tracks)
	}
	for _, t := range tracks {
		grow(room, t)
		length = max(length, t.length())
	}
	for _, t := range tracks {
		t.gaps[0].size += (length - t.length()) / 2
		t.gaps[len(t.sizes)].size += length - t.length()
	}
	return length
}

func widest(labels []string) (width int) {
	for _, label := range labels {
		width = max(width, canvas.Width(label))
	}
	return width
}

func (c *Chart) boxSize(state string, least canvas.Rect) (width, height int) {
	const padding = 4
	loops := c.Loops(state)
	return max(canvas.Width(state)+padding, widest(loops)+canvas.Width(LoopSign)+padding, least.W), max(smallBox.H+len(loops), least.H)
}

// tracks returns a region's columns and rows at their tightest, with the gaps that its labels would like.
func (c *Chart) tracks(region int, l lattice, seats []canvas.Point, box canvas.Rect) (columns, rows track) {
	states := c.Regions[region]
	columns, rows = newTrack(l.columns, gap{1, 2, 6}, gap{5, 5, 14}), newTrack(l.rows, gap{0, 0, 2}, gap{2, 2, 5})
	for i, state := range states {
		width, height := c.boxSize(state, box)
		columns.sizes[seats[i].X], rows.sizes[seats[i].Y] = max(columns.sizes[seats[i].X], width), max(rows.sizes[seats[i].Y], height)
	}
	for _, a := range c.Arrows {
		from, to := slices.Index(states, a.From), slices.Index(states, a.To)
		if to < 0 || from == to {
			continue
		}
		if a.From == AnyOfGroup {
			if b := block(seats, c.members()); seats[to].Y >= b.Y+b.H {
				rows.gaps[b.Y+b.H].want(len(a.Labels)+1, len(a.Labels)+2, len(a.Labels)+3)
			}
			continue
		}
		if from < 0 {
			nearest := l.rows
			if a.From == Any && 2*seats[to].Y < l.rows {
				nearest = 0
			}
			least := len(a.Labels) + 1
			if a.From == engine.DownState {
				least = 1 // its label can lie outside the frame
			} else if nearest == 0 && slices.Contains(c.Group, a.To) {
				least = 0 // its label can lie within the group's frame
			}
			rows.gaps[nearest].want(least, len(a.Labels)+1, len(a.Labels)+3)
			continue
		}
		p, q := seats[from], seats[to]
		if p.X != q.X {
			columns.gaps[max(p.X, q.X)].want(0, widest(a.Labels)+4, widest(a.Labels)+14)
		}
		if p.Y != q.Y {
			rows.gaps[max(p.Y, q.Y)].want(len(a.Labels)+1, len(a.Labels)+3, len(a.Labels)+5)
		} else if c.Find(a.To, a.From) >= 0 || abs(p.X-q.X) > 1 {
			rows.gaps[p.Y+min(p.Y, 1)].want(0, len(a.Labels)+1, len(a.Labels)+2)
		}
	}
	return columns, rows
}

func (g *gap) add(cells int) { *g = gap{g.size + cells, g.snug + cells, g.ideal + cells} }

func (g *gap) want(least, snug, ideal int) {
	*g = gap{max(g.size, least), max(g.snug, snug), max(g.ideal, ideal)}
}

// setOut places the frame and the boxes in at most a width and height. It returns nil if they do not fit, and
// otherwise also the cost of the gaps that are less than snug.
func (p plan) setOut(width, height int) (l *Layout, squeeze int) {
	c, box, down := p.chart, p.boxFor(width, height), smallBox
	columns, rows := make([]track, len(c.Regions)), make([]track, len(c.Regions))
	for i := range c.Regions {
		columns[i], rows[i] = c.tracks(i, p.lattices[i], p.seatings[i].seats, box)
	}
	pad, group := c.groupPadding(height >= roomyHeight), canvas.Rect{}
	if len(c.Group) > 0 {
		group = block(p.seatings[0].seats, c.members())
		pad.reserve(group, columns[0], rows[0])
	}
	beside, below := 0, down.H
	if p.downBeside {
		beside, below = down.W+3, 0
	} else if snugLength(rows, p.stacked)+2+below > height {
		down.H, below = 1, 1
	}
	l = &Layout{Chart: c}
	l.Frame.W, l.Frame.H = fit(columns, !p.stacked, width-beside-2)+2, fit(rows, p.stacked, height-below-2)+2
	if l.W, l.H = l.Frame.W+beside, l.Frame.H+below; l.W > width || l.H > height {
		return nil, 0
	}
	if !group.Empty() {
		l.GroupFrame = pad.frame(group, columns[0], rows[0])
		l.GroupFrame.X, l.GroupFrame.Y = l.GroupFrame.X+1, l.GroupFrame.Y+1
	}
	l.placeBoxes(p, columns, rows)
	l.placeDown(down, p.downBeside, width, height)
	const columnCost, rowCost = 5, 10
	return l, columnCost*max(snugLength(columns, !p.stacked)+2-l.Frame.W, 0) + rowCost*max(snugLength(rows, p.stacked)+2-l.Frame.H, 0)
}

func (l *Layout) placeBoxes(p plan, columns, rows []track) {
	at := canvas.Point{X: 1, Y: 1}
	for i, states := range l.Regions {
		area := canvas.Rect{X: at.X, Y: at.Y, W: columns[i].length(), H: rows[i].length()}
		l.Areas = append(l.Areas, area)
		for j, seat := range p.seatings[i].seats {
			l.Boxes = append(l.Boxes, Box{states[j], canvas.Rect{
				X: at.X + columns[i].start(seat.X), Y: at.Y + rows[i].start(seat.Y),
				W: columns[i].sizes[seat.X], H: rows[i].sizes[seat.Y],
			}})
		}
		if p.stacked {
			at.Y += area.H + 1
		} else {
			at.X += area.W + 1
		}
	}
}

// boxFor returns the size of box that leaves a plan's arrows room enough.
func (p plan) boxFor(width, height int) canvas.Rect {
	var all lattice
	for _, l := range p.lattices {
		if p.stacked {
			all = lattice{max(all.columns, l.columns), all.rows + l.rows}
		} else {
			all = lattice{all.columns + l.columns, max(all.rows, l.rows)}
		}
	}
	if width >= 2*largeBox.W*all.columns && height >= 10*all.rows+7 {
		return largeBox
	}
	return smallBox
}

// placeDown puts down outside the frame, in line with the states that a restart leads to.
func (l *Layout) placeDown(down canvas.Rect, beside bool, width, height int) {
	var xs, ys []int
	for _, a := range l.Arrows {
		if a.From == engine.DownState {
			to := centre(l.box(a.To))
			xs, ys = append(xs, to.X), append(ys, to.Y)
		}
	}
	if beside {
		l.W = min(l.W+len(restartLabel)+2, width)
		down.X, down.Y = l.W-down.W-1, max((slices.Min(ys)+slices.Max(ys))/2-down.H/2, 0)
	} else {
		l.H = min(l.H+1, height)
		down.X, down.Y, down.W = slices.Min(xs)-down.W/2, l.H-down.H, down.W+slices.Max(xs)-slices.Min(xs)
	}
	l.Boxes = append(l.Boxes, Box{engine.DownState, down})
}
