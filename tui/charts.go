package tui

import (
	"math"

	"conclave/tui/canvas"
	"conclave/tui/statechart"
)

// prepareCharts has the statechart laid out for its pane and for a zoom before it is asked for, since that takes the
// time of several frames.
func (m *Model) prepareCharts() {
	const trim, usualNotices = 3, 2 // rows: the header, the bar and the footer; a caption
	screen := canvas.Point{X: m.width, Y: m.height}
	if !m.options.MayCompute || m.duel != nil || m.preparedFor == screen {
		return
	}
	m.preparedFor = screen
	chart := m.view(ShowChart)
	focus, raised, zoomed := m.focus, chart.raised, m.zoomed
	defer func() { m.focus, chart.raised, m.zoomed = focus, raised, zoomed }()
	m.focus, chart.raised = chart, math.MaxInt
	var sizes []canvas.Point
	for notices := range usualNotices + 1 {
		for _, m.zoomed = range []bool{false, true} {
			panes, _ := m.arrange(canvas.Rect{W: m.width, H: m.height - trim}, notices)
			if inside := panes[m.slotOf(chart)].Inset(1, 1); !inside.Empty() {
				sizes = append(sizes, canvas.Point{X: inside.W, Y: inside.H})
			}
		}
	}
	statechart.Of(m.algorithm()).Prepare(sizes)
}
