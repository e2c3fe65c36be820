package pane

import (
	"math"
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// netTiles draws many nodes in rows under a count of their states: as cards if they fit so, or else as tiles.
func netTiles(c canvas.Canvas, s *Scene, scroll int) Extent {
	c = c.Sub(c.Bounds().Inset(min(c.W/20, 1), 0))
	summary := firstRows(flowed(tileSummary(s), "   ", c.W), c.H/3, s.Theme)
	for y, row := range summary {
		c.Spans(0, y, row...)
	}
	top := len(summary) + min(c.H/16, 1)
	body := c.Sub(canvas.Rect{Y: top, W: c.W, H: c.H - top})
	height, fits := netGrid(body, s)
	if !fits {
		height = drawTiles(body, s, scroll)
	}
	if below := top + height + 1; c.H-below >= 3 {
		InFlight(c.Sub(canvas.Rect{Y: below, W: c.W, H: c.H - below}), s, 0)
	}
	return Extent{Height: top + height}
}

// drawTiles draws each node with its id if they fit so, or else as one glyph, with the first id at the start of each
// row. It returns the rows that they need.
func drawTiles(c canvas.Canvas, s *Scene, scroll int) int {
	nodes := s.Sim.Nodes()
	grid := tileGridFor(nodes, c.W, c.H)
	return scrolled(c, grid.rows(len(nodes)), scroll, func(row canvas.Canvas, y int) {
		if y%grid.pitch == 0 {
			first := y / grid.pitch * grid.across
			grid.drawRow(row, s, nodes[first:min(first+grid.across, len(nodes))])
		}
	}).Height
}

// tileGrid is how tiles are set.
type tileGrid struct {
	width, pitch int // of a tile with its gap, in columns and in rows
	across       int
	digits       int // of the longest id
	gutter       int // for the id of a row's first node, if tiles have none
}

func (g tileGrid) rows(nodes int) int { return ((nodes+g.across-1)/g.across-1)*g.pitch + 1 }

func tileGridFor(nodes []engine.ID, width, height int) (g tileGrid) {
	digits := len(slices.Max(nodes).String())
	for _, g = range []tileGrid{
		{width: digits + 7, pitch: 2}, {width: digits + 5, pitch: 1}, {width: digits + 3, pitch: 1},
		{width: 2, pitch: 1, gutter: digits + 1}, {width: 1, pitch: 1, gutter: digits + 1},
	} {
		g.digits, g.across = digits, max((width-g.gutter-scrollbarWidth)/g.width, 1)
		if g.across > 10 {
			g.across -= g.across % (5 * min(g.across/10, 2)) // round rows are easier to count along
		}
		if g.rows(len(nodes)) <= height {
			break
		}
	}
	return g
}

func (g tileGrid) drawRow(c canvas.Canvas, s *Scene, nodes []engine.ID) {
	t := s.Theme
	c.Sub(canvas.Rect{W: g.gutter - 1, H: 1}).Right(0, nodes[0].String(), t.Muted)
	for i, id := range nodes {
		v, answer := s.Node(id), s.answerOf(id)
		tile := c.Sub(canvas.Rect{X: g.gutter + i*g.width, W: max(g.width-1, 1), H: 1})
		glyph, style := tileGlyph(s, v)
		if g.gutter > 0 {
			if answer != unconcerned && glyph == themes.Dot {
				glyph, style = answer.glyph(), answer.style(t)
			}
			tile.Text(0, 0, glyph, style)
		} else {
			tile.Fill(tile.Bounds(), ' ', style.On(t.Panel).With(style.Attr))
			x := (tile.W-g.digits-2)/2 + g.digits
			tile.Text(x-len(id.String()), 0, id.String()+glyph, style)
			tile.Text(tile.W-1, 0, answer.glyph(), answer.style(t).Solid())
		}
		if id == s.Selected {
			if style.Attr&themes.Reverse == 0 { // a filled tile keeps the colour of its state
				style = t.Accent.Solid()
			}
			tile.Tint(tile.Bounds(), style.With(themes.Underline))
		}
		tile.Mark(tile.Bounds(), nodeTarget(id))
	}
}

func tileGlyph(s *Scene, v *engine.NodeView) (string, themes.Style) {
	if _, deadlocked := s.deadlockedOn(v.ID); deadlocked {
		return themes.Notice, s.Theme.Bad.Solid()
	}
	style := s.Theme.State(v.State)
	if v.Down || cardStandsOut(v) {
		return stateGlyph(v.State), style.Solid()
	}
	if mark := s.cardMark(v); mark != nil {
		return mark[0].Text, mark[0].Style
	}
	return stateGlyph(v.State), style
}

// tileSummary counts the nodes that have each glyph, and so is the key to the glyphs too.
func tileSummary(s *Scene) (items []line) {
	for _, wait := range s.Diagnosis().Cycle {
		items = append(items, lineOf(themes.Notice, s.Theme.Bad.Solid()).add(" "+wait.String(), s.Theme.Bad))
	}
	groups, answers := map[string][]engine.ID{}, map[standing]bool{}
	for _, id := range s.Sim.Nodes() {
		answers[s.answerOf(id)] = true
		glyph, _ := tileGlyph(s, s.Node(id))
		groups[glyph] = append(groups[glyph], id)
	}
	busy, calm := "waiting", "idle"
	if s.Algorithm().Family() == engine.Election {
		busy, calm = "electing", "following"
	}
	for _, key := range [][2]string{
		{themes.Entry, "inside"}, {themes.Crown, "leader"}, {themes.Token, "token"}, {themes.Busy, busy}, {themes.Dot, calm},
		{themes.Crash, "down"}, {themes.Pause, "paused"}, {themes.Slow, "slow"},
	} {
		ids := groups[key[0]]
		if len(ids) == 0 {
			continue
		}
		_, style := tileGlyph(s, s.Node(ids[0]))
		text := strconv.Itoa(len(ids)) + " " + key[1]
		if len(ids) <= 3 {
			text = key[1] + ": " + engine.Join(ids, ", ")
		}
		items = append(items, lineOf(key[0], style).add(" "+text, s.Theme.Text))
	}
	_, total := s.Flights()
	items = append(items, lineOf(strconv.Itoa(total)+" in flight", s.Theme.Muted))
	for answer := unasked; answer <= refused; answer++ {
		if answers[answer] {
			items = append(items, s.cardAnswer(answer, math.MaxInt))
		}
	}
	if slow := len(s.Sim.SlowLinks()); slow > 0 {
		items = append(items, lineOf("slow links: "+strconv.Itoa(slow), s.Theme.Warning))
	}
	return items
}
