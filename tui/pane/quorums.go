package pane

import (
	"fmt"
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// Quorums shows who is in whose quorum, where two nodes' quorums meet, and which of the four properties hold.
func Quorums(c canvas.Canvas, s *Scene, scroll int) Extent {
	setup := s.Sim.Setup()
	if len(setup.Quorums) == 0 {
		return placeholder(c, "This algorithm uses no quorums.")
	}
	g := newQuorumGrid(s)
	const notesWidth, notesHeight = 30, 12
	if width := g.width(g.digits + 1); width+notesWidth+scrollbarWidth+2 <= c.W {
		if 2*len(g.nodes)+3 <= c.H {
			g.pitch = 2
		}
		g.cell = min((c.W-notesWidth-scrollbarWidth-2-g.width(0))/len(g.nodes), g.digits+1+2*g.pitch)
		x := g.width(g.cell) + scrollbarWidth + 2
		if g.pitch > 1 {
			c = c.Sub(c.Bounds().Inset((c.W-x-notesWidth)/2, max(c.H-max(2*len(g.nodes)+1, notesHeight), 0)/2))
		}
		g.drawNotes(c.Sub(canvas.Rect{X: x, W: c.W - x, H: c.H}))
		return g.draw(c.Sub(canvas.Rect{W: x - 2, H: c.H}), scroll)
	}
	if g.cell = min((c.W-scrollbarWidth-g.width(0))/len(g.nodes), g.digits+2); g.cell < 2 {
		g.cell = 0
	}
	notes := append(g.meeting(c.W), flowed(g.properties(), "  ", c.W)...)
	notes = notes[:min(len(notes), c.H/2)]
	height := min(c.H-len(notes), len(g.nodes)+g.headerHeight()+1)
	for i, note := range notes {
		c.Spans(0, height+i, note...)
	}
	return g.draw(c.Sub(canvas.Rect{W: c.W, H: height}), scroll)
}

// quorumGrid has a row for each quorum and a column for each member.
type quorumGrid struct {
	*Scene
	quorums      map[engine.ID]engine.Set
	nodes        []engine.ID
	pair         [2]engine.ID
	shared       engine.Set
	digits, cell int // with no room for cells, rows list their members
	pitch        int // rows from one quorum to the next
}

func newQuorumGrid(s *Scene) quorumGrid {
	setup := s.Sim.Setup()
	g := quorumGrid{Scene: s, quorums: setup.Quorums, nodes: setup.Nodes, pitch: 1, digits: len(slices.Max(setup.Nodes).String())}
	g.pair = g.choosePair()
	g.shared = g.quorums[g.pair[0]].Shared(g.quorums[g.pair[1]])
	return g
}

// choosePair returns the selected node and the second. Failing a choice, quorums that do not meet are the lesson.
func (g quorumGrid) choosePair() [2]engine.ID {
	first := slices.Index(g.nodes, g.Selected)
	switch properties := g.Quorums(); {
	case first >= 0 && g.HasSecond && g.Second != g.Selected && slices.Contains(g.nodes, g.Second):
		return [2]engine.ID{g.Selected, g.Second}
	case !properties.Intersection:
		return properties.Disjoint
	}
	first = max(first, 0)
	return [2]engine.ID{g.nodes[first], g.nodes[(first+1)%len(g.nodes)]}
}

func (g quorumGrid) width(cell int) int { return len("> Q ") + g.digits + cell*len(g.nodes) }

// headerHeight is 1, unless the ids are too long for their columns and are written downwards.
func (g quorumGrid) headerHeight() int {
	if g.cell > 0 && g.cell <= g.digits {
		return g.digits
	}
	return 1
}

func (g quorumGrid) draw(c canvas.Canvas, scroll int) Extent {
	header := g.headerHeight()
	if c.H <= header {
		header = 0
	}
	g.drawHeader(c.Sub(canvas.Rect{W: c.W, H: header}))
	at, other := slices.Index(g.nodes, g.pair[0]), slices.Index(g.nodes, g.pair[1])
	body := c.Sub(canvas.Rect{Y: header, W: c.W, H: c.H - header})
	if max(at-other, other-at) >= body.H {
		other = at
	}
	extent := following(body, g.pitch*len(g.nodes), min(at, other), max(at, other), scroll, func(row canvas.Canvas, y int) {
		if (y+1)%g.pitch == 0 {
			g.drawRow(row, y/g.pitch)
		}
	})
	return Extent{Height: extent.Height + header}
}

func (g quorumGrid) drawHeader(c canvas.Canvas) {
	if g.cell == 0 {
		c.Text(g.width(0), 0, "members", g.Theme.Muted)
		return
	}
	for i, id := range g.nodes {
		style, name, right := g.Theme.Muted, id.String(), g.width(0)+(i+1)*g.cell-1
		if g.shared.Has(id) {
			style = g.Theme.Good.Solid()
		}
		if g.headerHeight() == 1 {
			c.Text(right-len(name), 0, name, style)
			continue
		}
		for y, digit := range name {
			c.Set(right-1, g.digits-len(name)+y, digit, style)
		}
	}
}

func (g quorumGrid) drawRow(c canvas.Canvas, i int) {
	t, id := g.Theme, g.nodes[i]
	name, member, chosen := t.Muted, t.Text, slices.Contains(g.pair[:], id)
	if chosen {
		name, member = t.Accent, t.Accent
		c.Text(0, 0, themes.Cursor, t.Accent)
	}
	c.Text(2, 0, "Q"+id.String(), name)
	if g.cell == 0 {
		g.listMembers(c, id, member, chosen)
	}
	quorum := g.quorums[id]
	for j := 0; j < len(g.nodes) && g.cell > 0; j++ {
		switch x, other := g.width(0)+(j+1)*g.cell-2, g.nodes[j]; {
		case chosen && g.shared.Has(other):
			c.Set(x, 0, '◆', t.Good.Bold())
		case quorum.Has(other):
			c.Set(x, 0, '●', member)
		default:
			c.Set(x, 0, '·', t.Faint)
		}
	}
	if c.Mark(c.Bounds(), nodeTarget(id)); chosen && g.cell > 0 {
		c.Tint(canvas.Rect{W: g.width(g.cell), H: 1}, t.Panel)
	}
}

func (g quorumGrid) listMembers(c canvas.Canvas, id engine.ID, style themes.Style, chosen bool) {
	x := g.width(0)
	for member := range g.quorums[id].All() {
		if x >= c.W {
			return
		}
		if chosen && g.shared.Has(member) {
			x = c.Text(x, 0, "◆"+member.String(), g.Theme.Good.Solid()) + 1
		} else {
			x = c.Text(x, 0, member.String(), style) + 1
		}
	}
}

// meeting says where the two chosen quorums meet.
func (g quorumGrid) meeting(width int) (rows []line) {
	text, style := fmt.Sprintf("◆ Q%v and Q%v meet at %v.", g.pair[0], g.pair[1], g.shared), g.Theme.Good
	switch {
	case g.pair[0] == g.pair[1]:
		return nil
	case g.shared.Empty():
		text, style = fmt.Sprintf("%s Q%v and Q%v do not meet, so both nodes can be inside at once.", themes.No, g.pair[0], g.pair[1]), g.Theme.Bad
	}
	for _, row := range canvas.Wrap(text, width) {
		rows = append(rows, lineOf(row, style))
	}
	return rows
}

func (g quorumGrid) properties() []line {
	p := g.Quorums()
	verdict := func(holds bool, name string) line {
		if holds {
			return lineOf(themes.Yes+" ", g.Theme.Good).add(name, g.Theme.Text)
		}
		return lineOf(themes.No+" "+name, g.Theme.Bad)
	}
	return []line{
		verdict(p.Intersection, "intersection"), verdict(p.EqualEffort, "equal effort"),
		verdict(p.EqualResponsibility, "equal responsibility"), verdict(p.SelfInclusion, "self-inclusion"),
	}
}

// drawNotes is the column beside the grid. With room, it says what each property asks.
func (g quorumGrid) drawNotes(c canvas.Canvas) {
	size := "all have one size"
	if g.Quorums().EqualEffort {
		size += ", K=" + strconv.Itoa(g.quorums[g.nodes[0]].Len())
	}
	meanings := []string{"any two quorums meet", size, "each node is in equally many", "a node is in its own"}
	rows := g.meeting(c.W)
	if len(rows)+len(meanings) < c.H {
		rows = append(rows, nil)
	}
	explained := len(rows)+2*len(meanings) <= c.H
	for i, property := range g.properties() {
		if rows = append(rows, property); explained {
			rows = append(rows, lineOf("  "+meanings[i], g.Theme.Muted))
		}
	}
	for y, row := range rows {
		c.Spans(0, y, row...)
	}
}
