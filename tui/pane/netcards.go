package pane

import (
	"slices"
	"strconv"
	"strings"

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
	if s.Algorithm().Family() == engine.Election {
		head = max(head, 2*id+len(" follows "))
	}
	return []cardShape{
		{id*numeralWidth + 4 + max(head-id, len("locked for ")+id+1), cardLarge}, {head + 7, 4}, {head + 4, 4}, {head + 4, 3}, {head + 2, 3},
		{head + 2, 2}, {head + 2, 1}, {id + 7, 1}, {id + 4, 1},
	}
}

// suits reports whether a shape leaves its messages enough room. Large cards are for large panes.
func (shape cardShape) suits(height int) bool { return shape.h <= cardBoxed || shape.h*5 <= height+2 }

func (n *netPicture) drawCard(id engine.ID) {
	c := n.c.Sub(n.cards[id])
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
	switch {
	case v.Paused:
		return s.Theme.Paused
	case s.crowded(v):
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
	stroke, style := canvas.Round, n.cardStyle(v)
	edge := style
	switch {
	case v.ID == n.Selected:
		stroke, edge = canvas.Heavy, n.Theme.Accent
	case cardStandsOut(v):
		stroke = canvas.Double
	case v.Down || v.Paused:
		stroke = canvas.Dashed
	}
	inside := c.Box(c.Bounds(), stroke, edge)
	words, id := inside, v.ID.String()+" "
	if c.H >= cardLarge {
		ink := style.Bold()
		if style == n.Theme.Idle {
			ink = n.Theme.Text
		}
		x := drawNumerals(inside, 1, v.ID.String(), ink) + 1
		words, id = inside.Sub(canvas.Rect{X: x, W: inside.W - x, H: inside.H}), ""
	}
	if cardStandsOut(v) || v.Down {
		words.Fill(canvas.Rect{W: words.W, H: 1}, ' ', style.Solid())
	}
	facts, top := n.cardFacts(v, words.W), 0
	if len(facts) == 0 && !cardStandsOut(v) && !v.Down {
		top = (words.H - 1) / 2
	}
	cardCentre(words, top, n.cardHead(v, id, words.W))
	for y := 1; y < words.H && len(facts) > 0; y++ {
		cardCentre(words, y, facts[0])
		facts = facts[1:]
	}
	if faults := n.cardFaults(v, inside.W); faults != nil {
		cardOnEdge(c, c.H-1, faults)
	} else if len(facts) > 0 {
		cardOnEdge(c, c.H-1, facts[0])
	}
	if answer := n.answerOf(v.ID); answer != unconcerned {
		word := [...]string{unasked: "quorum", awaited: "awaited", granted: "granted", refused: "refused"}[answer]
		if n.Algorithm().Family() == engine.Election && answer == granted {
			word = "replied"
		}
		cardOnEdge(c, 0, lineOf(cardFit(inside.W, answer.glyph()+" "+word, answer.glyph()), answer.style(n.Theme).Bold()))
	}
}

// drawChip draws a card of one or two rows, with the answer to the selected node as a glyph at its right.
func (n *netPicture) drawChip(c canvas.Canvas, v *engine.NodeView) {
	t, style, row := n.Theme, n.cardStyle(v), c.Row(0)
	row.Tint(row.Bounds(), t.Panel)
	if cardStandsOut(v) || v.Down {
		row.Fill(row.Bounds(), ' ', style.Solid())
	}
	cardCentre(row.Sub(row.Bounds().Inset(1, 0)), 0, n.cardHead(v, v.ID.String()+" ", c.W-2))
	left, right := lineOf("(", style), lineOf(")", style)
	if v.ID == n.Selected {
		left, right = lineOf(themes.Cursor, t.Accent.Solid()), lineOf("◀", t.Accent.Solid())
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
		return lineOf("~", s.Theme.Warning.Solid())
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

// cardFit returns the first wording that fits, or else the last.
func cardFit(width int, wordings ...string) string {
	for _, wording := range wordings {
		if canvas.Width(wording) <= width {
			return wording
		}
	}
	return wordings[len(wordings)-1]
}

// stateGlyph stands for a state where there is no room for its name.
func stateGlyph(state string) string {
	switch state {
	case engine.DownState:
		return themes.Crash
	case engine.Inside.String():
		return themes.Entry
	case "leader":
		return themes.Crown
	case engine.Idle.String(), "follower":
		return themes.Dot
	}
	return "?"
}

// cardHead returns a node's state, after its id.
func (n *netPicture) cardHead(v *engine.NodeView, id string, width int) line {
	style, glyph := n.cardStyle(v), stateGlyph(v.State)
	width -= len(id)
	switch {
	case cardStandsOut(v) || v.Down:
		loud := strings.ToUpper(v.State)
		return lineOf(id+cardFit(width, loud+" "+glyph, loud, glyph), style.Solid())
	case v.State == "follower" && v.Leader != engine.Nobody:
		leader := v.Leader.String()
		if n.Sim.Has(v.Leader) && n.Sim.Site(v.Leader).Down {
			style = n.Theme.Down
		}
		return lineOf(id, n.Theme.Strong).add(cardFit(width, "follows "+leader, "→"+leader, glyph), style)
	case width < len("wait"):
		return lineOf(id, n.Theme.Strong).add(glyph, style)
	}
	if glyph != themes.Dot {
		style = style.Bold()
	}
	return lineOf(id, n.Theme.Strong).add(cardFit(width, v.State, strings.TrimSuffix(v.State, "ing")), style)
}

// cardFaults returns a node's faults on one line, or nil.
func (n *netPicture) cardFaults(v *engine.NodeView, width int) line {
	faults := spaced(" ", n.nodeFaults(v)...)
	if faults.width() > width && v.Paused && v.Slowed > 0 {
		return lineOf(themes.Pause+" +"+v.Slowed.String(), n.Theme.Paused.Bold())
	}
	return faults
}

// cardFacts returns what else there is to say of a node, the most telling first.
func (n *netPicture) cardFacts(v *engine.NodeView, width int) (facts []line) {
	t, slot := n.Theme, n.Slot(v.ID)
	say := func(style themes.Style, wordings ...string) {
		facts = append(facts, lineOf(cardFit(width, wordings...), style))
	}
	if slot.Token {
		say(t.Token.Solid(), " "+themes.Token+" TOKEN ", themes.Token)
	}
	for i := range v.Slots {
		if name := n.resourceName(i); name != "" && v.Slots[i].Phase == engine.Inside {
			say(t.Inside, "in "+name, name)
		} else if name != "" && v.Slots[i].Phase == engine.Waiting {
			say(t.Waiting, "wants "+name, name+"?")
		}
	}
	if slot.Lock != engine.NoRequest {
		holder := slot.Lock.Node().String()
		say(t.Text, "locked for "+holder, "lock "+holder)
	}
	if count := len(slot.Queue); count > 0 {
		var ids []engine.ID
		for _, r := range slot.Queue {
			ids = append(ids, r.Node())
		}
		say(t.Waiting, "queue "+engine.Join(ids, " "), strconv.Itoa(count)+" queued")
	}
	if !slot.Token && !slot.Toward.Empty() {
		say(t.Muted, "holder "+slot.Toward.String(), "→"+slot.Toward.String())
	}
	if len(slot.Forming) > 0 {
		say(t.Waiting, "group "+strings.Repeat("●", min(len(slot.Forming), width)), "group of "+strconv.Itoa(len(slot.Forming)))
	}
	if timer, runs := ownTimer(v); runs {
		facts = append(facts, append(lineOf(timer.Name+" ", t.Text), n.timerBar(timer, min(max(width-len(timer.Name)-3, 3), 10))...))
	}
	if slot.Request.Clock() > 0 {
		say(t.Muted, "request "+slot.Request.String(), slot.Request.String())
	}
	return facts
}
