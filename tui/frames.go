package tui

import (
	"slices"

	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

// drawRun draws all of the live screen but its footer.
func (m *Model) drawRun(c canvas.Canvas) {
	m.drawHeader(c.Row(0))
	body := canvas.Rect{Y: 1, W: c.W, H: max(c.H-1, 0)}
	if body.H > 4 && m.round() == nil {
		body.H--
		m.drawBar(c.Row(c.H - 1))
	}
	notices := wrapNotices(m.notices(), c.W)
	if m.duel != nil {
		m.drawDuel(c.Sub(body), notices)
		return
	}
	pollRows := m.pollRows(body, len(notices))
	panes, strip := m.arrange(body, len(notices)+pollRows)
	strip, card := cutBottom(strip, min(pollRows, strip.H))
	m.drawPoll(c.Sub(card))
	m.placed = panes
	for s, area := range panes {
		if !area.Empty() {
			m.drawPane(c.Sub(area), m.top(slot(s)))
		}
	}
	m.drawStrip(c.Sub(strip), notices)
}

func (m *Model) drawPane(c canvas.Canvas, v *viewState) {
	border := m.theme.Border
	if v == m.focus && m.raises > 0 {
		border = m.theme.Accent
		border.Attr = 0
	}
	inside := c.Box(c.Bounds(), canvas.Round, border)
	m.drawTabs(c.Sub(canvas.Rect{X: 2, W: max(c.W-4, 0), H: 1}), v)
	if !v.edgeToEdge {
		inside = inside.Sub(inside.Bounds().Inset(1, 0))
	}
	scroll := v.scroll
	if last := m.line.Last(); v.command == ShowLog && scroll == 0 && m.filter.text == "" && last != nil && last.Caption() != "" {
		scroll = 1 // the caption is on show already, and is about the steps before it
	}
	v.extent, v.rows = v.draw(inside, m.scene(), scroll), inside.H
	v.scrollBy(0)
	if v.command == ShowNode {
		m.drawBelowNode(inside, v.extent.Height)
	}
}

// drawBelowNode fills the rows that a node's state leaves free: with the table of all nodes if that has no pane of its
// own, and otherwise with the pseudocode around the line that fired.
func (m *Model) drawBelowNode(c canvas.Canvas, used int) {
	const leastState, leastBelow, leastForCode = 5, 4, 34
	top, below := max(used, leastState), pane.Pseudocode
	if m.small() {
		below = pane.BusiestLocks
	}
	if c.H-top <= leastBelow || !m.small() && c.W < leastForCode {
		return
	}
	ruled := !m.small() || c.H-top != len(m.line.Sim().Nodes())+1 // unless it would cost the last node its row
	if ruled {
		c.HLine(0, c.W-1, top, canvas.Dashed, m.theme.Faint)
		top++
	}
	rest := c.Sub(canvas.Rect{Y: top, W: c.W, H: c.H - top})
	if below(rest, m.scene(), 0); !ruled {
		rest.Tint(canvas.Rect{W: c.W, H: 1}, m.theme.Muted.With(themes.Underline))
	}
}

// drawTabs draws as many of a pane's tabs as fit, the one on show among them, and an arrow towards the rest.
func (m *Model) drawTabs(c canvas.Canvas, shown *viewState) {
	const arrow = 3
	tabs := m.tabsWith(shown)
	width := func(tabs []*viewState) (cells int) {
		for _, v := range tabs {
			cells += canvas.Width(m.tabName(v)) + 3
		}
		return cells - 1
	}
	first, end, at := 0, len(tabs), slices.Index(tabs, shown)
	for room := c.W; width(tabs[first:end]) > room && end-first > 1; room = c.W - arrow {
		if end-1 > at {
			end--
		} else {
			first++
		}
	}
	x := 0
	put := func(text string, v *viewState) {
		style := m.theme.Muted
		if v == shown {
			style = m.theme.Strong
		}
		after := c.Text(x, 0, text, style)
		m.button(c, canvas.Rect{X: x, W: after - x, H: 1}, func() { m.raise(v) })
		x = after
	}
	for i, v := range tabs[first:end] {
		if i > 0 {
			x = c.Text(x, 0, "│", m.theme.Border)
		}
		if name := m.tabName(v); v == shown && m.theme.Base.Fg == 0 && len(tabs) > 1 {
			put("["+name+"]", v)
		} else {
			put(" "+name+" ", v)
		}
	}
	if end-first < len(tabs) {
		put(" › ", tabs[end%len(tabs)])
	}
}
