package tui

import (
	tea "charm.land/bubbletea/v2"

	"conclave/tui/canvas"
)

// View implements tea.Model.
func (m *Model) View() tea.View {
	m.newFrame()
	m.draw(m.canvas)
	view := tea.NewView(m.canvas.String())
	view.AltScreen, view.MouseMode, view.WindowTitle = true, tea.MouseModeCellMotion, "conclave"
	view.KeyboardEnhancements = tea.KeyboardEnhancements{
		ReportAlternateKeys: true, ReportAllKeysAsEscapeCodes: true, ReportAssociatedText: true,
	}
	return view
}

func (m *Model) newFrame() {
	m.canvas, m.clicks = m.canvas.Reset(m.width, m.height, m.theme), m.clicks[:0]
}

func (m *Model) draw(c canvas.Canvas) {
	above := c
	if c.H >= 3 {
		above = c.Sub(canvas.Rect{W: c.W, H: c.H - 1})
	}
	above = m.drawClassRow(above)
	if m.session != nil {
		guardDrawing(above, m.drawRun)
	}
	for _, d := range m.dialogs {
		m.button(above, above.Bounds(), func() { d.handle(m, Cancel, nil) })
		d.draw(m, above)
	}
	if c.H >= 3 {
		guardDrawing(c.Row(c.H-1), m.drawFooter)
	}
}

func guardDrawing(c canvas.Canvas, draw func(canvas.Canvas)) {
	if err := guard(func() { draw(c) }); err != nil {
		c.Clear(c.Bounds())
		c.Paragraph(1, c.H/2, err.Error(), c.Theme().Bad)
	}
}
