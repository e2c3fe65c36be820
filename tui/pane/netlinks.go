package pane

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// mostLinks returns the most messages whose links are all drawn. More would be a tangle, so then only the selected
// node's are.
func (n *netPicture) mostLinks() int { return min(n.c.W*n.c.H/90, 26) }

// drawLinks draws the lines, the most telling last.
func (n *netPicture) drawLinks() {
	t := n.Theme
	for _, id := range n.Sim.Nodes() {
		if parent, has := n.Sim.Setup().Tree[id]; has {
			n.wire(id, parent, routeSolid, t.Muted)
		}
	}
	if _, total := n.Flights(); total <= n.mostLinks() && len(n.Diagnosis().Cycle) == 0 {
		n.drawHints()
	}
	for _, link := range n.slowLinks() {
		n.wire(link.From, link.To, routeDotted, t.Warning)
	}
	linked := n.linkedFlights()
	for _, f := range linked {
		n.wire(f.From, f.To, routeSolid, n.linkStyle(f))
	}
	if n.Algorithm().Tree {
		n.drawHolders()
		return
	}
	for _, f := range linked {
		n.point(f.From, f.To, n.linkStyle(f))
	}
}

// drawHints dots the way to the selected node's quorum, and the way that the last message came.
func (n *netPicture) drawHints() {
	if n.Sim.Has(n.Selected) {
		for id := range n.Slot(n.Selected).Quorum.All() {
			n.wire(n.Selected, id, routeDotted, n.Theme.Faint)
		}
	}
	if e := n.Last; e != nil && e.Message != nil && !n.Algorithm().Tree {
		n.wire(e.Message.From, e.Message.To, routeDotted, n.Theme.Message(e.Message.Role))
	}
}

// linkedFlights returns the messages whose links are drawn, the selected one last.
func (n *netPicture) linkedFlights() []*engine.Flight {
	flights, total := n.Flights()
	var linked, chosen []*engine.Flight
	for i := range flights {
		switch f := &flights[i]; {
		case n.IsSelected(f):
			chosen = append(chosen, f)
		case total <= n.mostLinks() || f.From == n.Selected || f.To == n.Selected:
			linked = append(linked, f)
		}
	}
	if len(linked) > n.mostLinks() || total > n.mostLinks() && n.shape.h <= cardBoxed {
		return chosen
	}
	return append(linked, chosen...)
}

func (n *netPicture) linkStyle(f *engine.Flight) themes.Style {
	if n.IsSelected(f) {
		return n.Theme.Strong
	}
	return n.Theme.Message(f.Role)
}

func (n *netPicture) joins(from, to engine.ID) bool {
	return from != to && !n.cards[from].Empty() && !n.cards[to].Empty()
}

// wire draws a link. Both directions give the same dots.
func (n *netPicture) wire(from, to engine.ID, gap int, style themes.Style) {
	if n.joins(from, to) {
		n.route(min(from, to), max(from, to)).draw(n.c, gap, style)
	}
}

// point puts an arrowhead on a link, and keeps labels off it where there is room to spare.
func (n *netPicture) point(from, to engine.ID, style themes.Style) {
	if !n.joins(from, to) {
		return
	}
	x, y, glyph := n.route(from, to).arrowhead()
	n.c.Set(x, y, glyph, style)
	if n.shape.h > cardBoxed {
		n.board.take(canvas.Rect{X: x, Y: y, W: 1, H: 1})
	}
}

// drawHolders points each edge of the tree at the token.
func (n *netPicture) drawHolders() {
	for _, id := range n.Sim.Nodes() {
		for holder := range n.Slot(id).Toward.All() {
			n.point(id, holder, n.Theme.Token)
		}
	}
}

// drawWaits draws the cycle of a deadlock.
func (n *netPicture) drawWaits() {
	cycle := n.Diagnosis().Cycle
	for _, wait := range cycle {
		n.wire(wait.From, wait.To, routeSolid, n.Theme.Bad)
	}
	for _, wait := range cycle {
		n.point(wait.From, wait.To, n.Theme.Bad)
	}
	for _, wait := range cycle {
		text := wait.String()
		if wait.Via != engine.Nobody && wait.Via != wait.To && n.shape.h > cardBoxed {
			text += fmt.Sprintf(", who has %v's lock", wait.Via)
		}
		n.noteOnLink(wait.From, wait.To, text, n.Theme.Bad)
	}
}

func (s *Scene) slowLinks() []engine.Link {
	return slices.SortedFunc(maps.Keys(s.Sim.SlowLinks()), func(a, b engine.Link) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
}

func (n *netPicture) drawSlowLinks() {
	delays := n.Sim.SlowLinks()
	for _, link := range n.slowLinks() {
		n.noteOnLink(link.From, link.To, fmt.Sprintf("slow %s +%v", n.link(link.From, link.To), delays[link]), n.Theme.Warning)
	}
}

func (n *netPicture) noteOnLink(from, to engine.ID, text string, style themes.Style) {
	if !n.joins(from, to) {
		return
	}
	if at, found := n.board.claim(canvas.Width(text), n.route(from, to).at(0.5), n.board.anywhere()); found {
		n.write(at, text, style)
	}
}

// write draws a label, and parts it from the lines that run into it.
func (n *netPicture) write(at canvas.Rect, text string, style themes.Style) {
	for _, x := range [...]int{at.X - 1, at.X + at.W} {
		if glyph, _ := n.c.At(x, at.Y); isRouteDot(glyph) {
			n.c.Set(x, at.Y, ' ', themes.Style{})
		}
	}
	n.c.Text(at.X, at.Y, text, style)
}

// drawKey says in a corner, if one is free, what the marks on the cards refer to.
func (n *netPicture) drawKey() {
	var notes []line
	if name := n.resourceName(n.resource()); name != "" {
		notes = append(notes, lineOf("locks of ", n.Theme.Muted).add(name, n.Theme.Accent))
	}
	if n.Sim.Has(n.Selected) && !n.Slot(n.Selected).Quorum.Empty() {
		notes = append(notes, lineOf("quorum of ", n.Theme.Muted).add(n.Selected.String(), n.Theme.Accent).add(":", n.Theme.Muted),
			spaced(" ", standings(n.Slot(n.Selected), netMostCards, n.Theme)...))
	}
	for y, note := range notes {
		if !n.board.isFree(1, y, note.width()+1) {
			return
		}
	}
	for y, note := range notes {
		n.c.Spans(1, y, note...)
	}
}
