package tui

import (
	"fmt"

	"conclave/engine/versus"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

// drawDuel draws the two sides' pictures, what each did last, and the race of their costs.
func (m *Model) drawDuel(c canvas.Canvas, notices []notice) {
	m.placed = [slots]canvas.Rect{mainSlot: {Y: 1, W: c.W, H: c.H}}
	if m.single() {
		picture, strip := cutBottom(c.Bounds(), min(len(notices), c.H/2))
		m.drawSide(c.Sub(picture), true)
		m.drawStrip(c.Sub(strip), notices)
		return
	}
	board := m.scoreboard()
	upper, scores := cutBottom(c.Bounds(), board.rows())
	storyRows := 6 - board.rows()
	if !m.small() {
		storyRows = max(upper.H/5, 7)
	}
	pictures, stories := cutBottom(upper, max(storyRows, min(len(notices), upper.H/3)))
	noticeRows := min(len(notices), stories.H)
	if m.small() && noticeRows > 0 {
		noticeRows = stories.H
	}
	stories, strip := cutBottom(stories, noticeRows)
	focus := m.duel.side
	for _, side := range []int{1 - focus, focus} { // the focus last, so that scrolling goes by its extent
		m.onSide(side, func() {
			m.drawSide(c.Sub(half(pictures, side)), side == focus)
			m.drawStory(c.Sub(half(stories, side)))
		})
	}
	m.drawStrip(c.Sub(strip), notices)
	board.draw(c.Sub(scores))
}

func half(r canvas.Rect, side int) canvas.Rect {
	left, right := cutRight(r, r.W/2)
	return [...]canvas.Rect{left, right}[side]
}

// focusSideAt gives the focus to the side that is drawn in a column, if both are on the screen.
func (m *Model) focusSideAt(x, y int) {
	if m.duel != nil && !m.single() && m.placed[mainSlot].Contains(x, y) {
		m.focusSide(min(x/((m.width+1)/2), 1))
	}
}

// drawSide draws the view that is on show, under the name of the side's algorithm and the state of its properties.
func (m *Model) drawSide(c canvas.Canvas, focused bool) {
	t, v, name := m.theme, m.focus, m.theme.Series(m.duel.side).Bold()
	border := t.Border
	if focused {
		border = m.theme.Series(m.duel.side)
		border.Attr = 0
	}
	violations := m.line.Sim().Violations()
	status := m.properties(violations)[0].spans[0]
	if len(violations) > 0 {
		border, status.Style = t.Bad, t.Bad.Solid()
	}
	title := []canvas.Span{{Text: versus.Name(m.algorithm()), Style: name}}
	if v.command != ShowNetwork {
		title = append(title, canvas.Span{Text: " " + themes.Dot + " " + m.tabName(v), Style: t.Muted})
	}
	stroke := canvas.Round
	if focused && t.Base.Fg == 0 {
		stroke = canvas.Heavy
	}
	inside := c.Frame(c.Bounds(), stroke, border, title...)
	status.Text = " " + status.Text + " "
	if x := c.W - 2 - canvas.Width(status.Text); x > canvas.SpansWidth(title...)+4 {
		c.Spans(x, 0, status)
	} else if len(violations) > 0 {
		c.Spans(max(x, 1), c.H-1, status)
	}
	if !v.edgeToEdge {
		inside = inside.Sub(inside.Bounds().Inset(1, 0))
	}
	if !v.fits(m.line.Setup()) {
		inside.Centre(inside.H/2, "It has no "+v.tab+" view.", t.Muted)
		return
	}
	if extent := v.draw(inside, m.scene(), v.scroll); focused {
		v.extent, v.rows = extent, inside.H
		v.scrollBy(0)
	}
}

// drawStory draws a side's log or, in a few rows, its last step. That is muted if only the other side has just moved.
func (m *Model) drawStory(c canvas.Canvas) {
	t, last := m.theme, m.line.Last()
	if !m.small() {
		if c.H >= 3 {
			scroll := 0
			if moved := m.duel.Moved(m.duel.side); moved != nil && moved.Caption() != "" {
				scroll = 1 // the caption is on show already
			}
			inside := c.Box(c.Bounds(), canvas.Round, t.Border)
			pane.Log(inside.Sub(inside.Bounds().Inset(1, 0)), m.scene(), scroll)
		}
		return
	}
	if last == nil || last.Caption() != "" {
		return
	}
	style := t.Text
	if m.duel.Moved(m.duel.side) == nil {
		style = t.Muted
	}
	text := last.Narration()
	if text == "" {
		text = pane.Headline(last)
	}
	c.Sub(c.Bounds().Inset(1, 0)).Paragraph(0, 0, text, style)
}

func (m *Model) drawDuelHeader(c canvas.Canvas) {
	t, d := m.theme, m.duel
	c.Fill(c.Bounds(), ' ', t.Panel)
	m.drawPieces(c, []piece{
		{spans: words("conclave", t.Accent), rank: 8, click: func() { m.do(Home) }},
		{spans: []canvas.Span{
			{Text: d.Sides[0].Setup().Algorithm.FullName(), Style: t.Series(0).Bold()}, {Text: " vs ", Style: t.Muted},
			{Text: d.Sides[1].Setup().Algorithm.FullName(), Style: t.Series(1).Bold()},
		}, rank: 3},
		{spans: words(fmt.Sprint("N=", len(m.line.Sim().Nodes())), t.Muted), rank: 5},
		{spans: words(fmt.Sprintf("t=%.2f", m.shownTime().Seconds()), t.Strong), rank: 1},
		{spans: m.paceInWords(), rank: 2, click: func() { m.do(Play, Stop) }},
		{spans: m.keyHint(FocusNext, "other side"), rank: 6, right: true, click: func() { m.do(FocusNext) }},
		{spans: m.keyHint(Versus, "one alone"), rank: 7, right: true, click: func() { m.do(Versus) }},
	})
}

func (m *Model) keyHint(command Command, word string) []canvas.Span {
	return []canvas.Span{{Text: m.options.Keys.key(command), Style: m.theme.Accent}, {Text: " " + word, Style: m.theme.Muted}}
}
