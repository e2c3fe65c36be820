package tui

import (
	"conclave/engine/timeline"
	"conclave/themes"
	"conclave/tui/canvas"
)

const (
	barTarget = "bar"
	barMargin = 2
)

// symbol is how the bar shows a kind of mark.
type symbol struct {
	mark  timeline.Mark
	glyph string
	style themes.Style
	word  string
}

// symbols returns the bar's legend. Where marks share a column, the first wins.
func symbols(t *themes.Theme) []symbol {
	return []symbol{
		{timeline.Violation, themes.Notice, t.Bad, "violation"},
		{timeline.Fault, themes.Crash, t.Down, "fault"},
		{timeline.Repair, "+", t.Good, "repair"},
		{timeline.Election, themes.Crown, t.Leader, "election"},
		{timeline.Entry, themes.Entry, t.Inside, "entry"},
		{timeline.Caption, "”", t.Caption, "caption"},
	}
}

// drawBar draws the branch from its start to the last step known, with its marks and the cursor.
func (m *Model) drawBar(c canvas.Canvas) {
	t, width := m.theme, c.W-2*barMargin
	if width < 1 {
		return
	}
	end := "┤"
	if _, complete := m.course().Length(); !complete {
		end = themes.Ellipsis
	}
	c.Text(barMargin-1, 0, "├", t.Border)
	c.Text(barMargin+width, 0, end, t.Border)
	cursor, legend := m.course().Column(m.course().Position(), width), symbols(t)
	for x, marks := range m.course().Marks(width) {
		glyph, style := themes.Empty, t.Border
		if x < cursor {
			glyph, style = themes.Full, t.Accent
		} else if m.predicting() {
			marks = 0
		}
		for _, s := range legend {
			if marks&s.mark != 0 {
				glyph, style = s.glyph, s.style
				break
			}
		}
		c.Text(barMargin+x, 0, glyph, style)
	}
	c.Text(barMargin+cursor, 0, "●", t.Strong)
	c.Mark(c.Bounds(), canvas.Target{Kind: barTarget})
}

func (m *Model) seekOnBar(x int) { m.seek(m.course().StepAt(x-barMargin, m.width-2*barMargin)) }
