package pane

import (
	"slices"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// cardShape is the size of every node's card.
type cardShape struct{ w, h int }

// The heights from which a card has a border, and its id in large numerals.
const (
	cardBoxed = 3
	cardLarge = numeralHeight + 2
)

// cardShapes returns the shapes that suit a run, the largest first.
func cardShapes(s *Scene) []cardShape {
	id := len(slices.Max(s.Sim.Nodes()).String())
	head := id + 1 + min(longestState(s.Algorithm()), 18)
	short := id + len("( wait)")
	if s.Algorithm().Family() == engine.Election {
		head, short = max(head, 2*id+len(" follows ")), id+len("( elect)")
	}
	return []cardShape{
		{id*numeralWidth + 4 + max(head+1, len("locked for ")+id+1), cardLarge}, {head + 7, 4}, {head + 4, 4}, {head + 4, 3}, {head + 2, 3}, {id + 10, 3},
		{head + 2, 2}, {head + 2, 1}, {short, 1}, {id + 4, 1},
	}
}

// suits reports whether a shape leaves its messages enough room. Large cards are for large panes.
func (shape cardShape) suits(height int) bool { return shape.h <= cardBoxed || shape.h*5 <= height+2 }

func (n *netPicture) drawCard(id engine.ID, at canvas.Rect) {
	c := n.c.Sub(at)
	c.Clear(c.Bounds())
	if c.H >= cardBoxed {
		n.drawBox(c, n.Node(id))
	} else {
		n.drawChip(c, n.Node(id))
	}
	c.Mark(c.Bounds(), nodeTarget(id))
}

// cardStandsOut reports whether a node is the one that all the others wait for or follow.
func cardStandsOut(v *engine.NodeView) bool {
	return v.State == engine.Inside.String() || v.State == "leader"
}

// cardStyle returns the style of a node's state.
func (s *Scene) cardStyle(v *engine.NodeView) themes.Style {
	switch _, deadlocked := s.deadlockedOn(v.ID); {
	case v.Paused:
		return s.Theme.Paused
	case deadlocked || s.crowded(v):
		return s.Theme.Bad
	}
	return s.Theme.State(v.State)
}

// crowded reports whether a node shares a critical section with another.
func (s *Scene) crowded(v *engine.NodeView) bool {
	for resource := range v.Slots {
		inside := func(id engine.ID) bool { return id != v.ID && s.Sim.Site(id).Inside(resource) }
		if s.Sim.Site(v.ID).Inside(resource) && slices.ContainsFunc(s.Sim.Nodes(), inside) {
			return true
		}
	}
	return false
}

// drawBox draws a card with a border: the answer to the selected node in its top edge, and faults in its bottom edge.
func (n *netPicture) drawBox(c canvas.Canvas, v *engine.NodeView) {
	stroke, edge := canvas.Round, n.cardStyle(v)
	switch {
	case v.ID == n.Selected:
		stroke, edge = canvas.Heavy, n.Theme.Accent
	case cardStandsOut(v):
		stroke = canvas.Double
	case v.Down || v.Paused:
		stroke = canvas.Dashed
	}
	inside := c.Box(c.Bounds(), stroke, edge)
	facts := n.drawInside(inside, v)
	faults := n.cardFaults(v, inside.W)
	if faults != nil {
		facts = slices.Insert(facts, 0, faults)
	}
	if len(facts) > 0 {
		cardOnEdge(c, c.H-1, facts[0])
	}
	if answer := n.answerOf(v.ID); answer != unconcerned {
		cardOnEdge(c, 0, n.cardAnswer(answer, inside.W-2))
	} else if faults != nil && len(facts) > 1 {
		cardOnEdge(c, 0, facts[1]) // the fault took its place
	}
}

// drawInside fills a card's box, and returns the facts that had no room there.
func (n *netPicture) drawInside(inside canvas.Canvas, v *engine.NodeView) []line {
	style := n.cardStyle(v)
	words := inside
	if inside.H >= numeralHeight && !n.Theme.ASCII {
		ink := style.Bold()
		if style == n.Theme.Idle {
			ink = n.Theme.Text
		}
		x := drawNumerals(inside, 1, v.ID.String(), ink) + 1
		words = inside.Sub(canvas.Rect{X: x, W: inside.W - x, H: inside.H})
	}
	facts, top := n.cardFacts(v, words.W), 0
	if len(facts) == 0 {
		top = (words.H - 1) / 2
	}
	cardCentre(words, top, n.cardHead(v, words.W))
	for y := 1; y < words.H && len(facts) > 0; y++ {
		cardCentre(words, y, facts[0])
		facts = facts[1:]
	}
	if cardStandsOut(v) || v.Down {
		inside.Tint(inside.Bounds(), style.Solid())
	}
	return facts
}

// cardAnswer says where a node stands with the selected one.
func (s *Scene) cardAnswer(answer standing, width int) line {
	words := [...][2]string{
		unasked: {"quorum", " of "}, awaited: {"awaited", " by "}, granted: {"granted", " to "}, refused: {"refused", " to "},
	}[answer]
	if a := s.Algorithm(); answer == granted && (a.Family() == engine.Election || a.Quorums == nil && a.Leader == nil) {
		words[0] = "replied" // only an arbiter has something to grant
	}
	marked := answer.glyph() + " " + words[0]
	return lineOf(cardFit(width, marked+words[1]+s.Selected.String(), marked, words[0]), answer.style(s.Theme))
}

// drawChip draws a card of one or two rows, with the answer to the selected node as a glyph at its right.
func (n *netPicture) drawChip(c canvas.Canvas, v *engine.NodeView) {
	t, style, row := n.Theme, n.cardStyle(v), c.Row(0)
	row.Tint(row.Bounds(), themes.Style{Bg: t.Chosen.Bg})
	if cardStandsOut(v) || v.Down {
		row.Fill(row.Bounds(), ' ', style.Solid())
	}
	cardCentre(row.Sub(row.Bounds().Inset(1, 0)), 0, n.cardHead(v, c.W-2))
	left, right := lineOf("(", style), lineOf(")", style)
	if v.ID == n.Selected {
		left, right = lineOf(themes.Cursor, t.Accent), lineOf("◀", t.Accent)
	}
	if mark := n.cardMark(v); mark != nil && (c.H == 1 || v.ID != n.Selected) {
		left = mark
	}
	if answer := n.answerOf(v.ID); answer != unconcerned && v.ID != n.Selected {
		right = lineOf(answer.glyph(), answer.style(t).Solid())
	}
	row.Spans(0, 0, left...)
	row.Spans(c.W-1, 0, right...)
	if faults := n.cardFaults(v, c.W); faults != nil {
		cardCentre(c, 1, faults)
	} else if facts := n.cardFacts(v, c.W); len(facts) > 0 {
		cardCentre(c, 1, facts[0])
	}
}

// cardMark returns one glyph for what a small card has no words for.
func (s *Scene) cardMark(v *engine.NodeView) line {
	switch {
	case v.Paused:
		return lineOf(themes.Pause, s.Theme.Paused.Solid())
	case s.Slot(v.ID).Token:
		return lineOf(themes.Token, s.Theme.Token.Solid())
	case v.Slowed > 0:
		return lineOf(themes.Slow, s.Theme.Warning.Solid())
	}
	return nil
}

func cardCentre(c canvas.Canvas, y int, text line) { c.Spans(max((c.W-text.width())/2, 0), y, text...) }

func cardOnEdge(c canvas.Canvas, y int, text line) {
	if text.width()+4 <= c.W {
		text = slices.Concat(line{{Text: " "}}, text, line{{Text: " "}})
	}
	cardCentre(c.Sub(c.Bounds().Inset(1, 0)), y, text)
}
