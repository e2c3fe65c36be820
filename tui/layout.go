package tui

import "conclave/tui/canvas"

// slot is a place for a pane. A screen that has no room for one gives its views to a neighbour.
//
//	main   node
//	main   table
//	log    traffic
type slot int

const (
	mainSlot slot = iota
	nodeSlot
	tableSlot
	logSlot
	trafficSlot
	slots
)

// small reports whether the screen has room for no more than three panes.
func (m *Model) small() bool { return m.width < 100 || m.height < 30 }

// single reports whether the focused pane has the screen to itself.
func (m *Model) single() bool { return m.zoomed || m.width < 64 || m.height < 18 }

func (m *Model) slotOf(v *viewState) slot {
	switch {
	case m.duel != nil, v.large && m.small():
		return mainSlot
	case v.home == tableSlot && m.small():
		return nodeSlot
	case v.home == trafficSlot && (m.width < 130 || m.small()):
		return logSlot
	}
	return v.home
}

// arrange shares an area out among the slots, and leaves some rows for notices above the log. They come out of the
// log's share, so that the picture stays still.
func (m *Model) arrange(area canvas.Rect, noticeRows int) (panes [slots]canvas.Rect, notices canvas.Rect) {
	if m.single() {
		panes[m.slotOf(m.focus)], notices = cutBottom(area, min(noticeRows, area.H/2))
		return panes, notices
	}
	rows, leastRows := max(m.lowerRows(area.H), min(noticeRows, area.H/2)), 3
	if m.guide != nil {
		leastRows = 5 // a sliver of log would only compete with the lesson's words
	}
	if m.slotOf(m.focus) == logSlot && rows-noticeRows < leastRows { // a view that was asked for is not to be covered
		rows = max(rows, min(noticeRows+area.H/3, area.H*2/3))
	}
	upper, lower := cutBottom(area, rows)
	if notices = lower; lower.H-noticeRows >= leastRows {
		notices, panes[logSlot] = cutBottom(lower, lower.H-noticeRows)
	}
	const leastLog = 86
	if m.top(trafficSlot) != nil {
		panes[logSlot], panes[trafficSlot] = cutRight(panes[logSlot], min(m.usualSide(), m.width-leastLog))
	}
	panes[mainSlot], panes[nodeSlot] = cutRight(upper, m.sideColumns())
	if !m.small() && (m.top(nodeSlot).command == ShowNode || m.focus.home == tableSlot) {
		const tableTrim = 3 // the frame and the heading
		rows := min(max(len(m.line.Sim().Nodes())+tableTrim, upper.H/3), upper.H/2)
		panes[nodeSlot], panes[tableSlot] = cutBottom(panes[nodeSlot], rows)
	}
	return panes, notices
}

func (m *Model) lowerRows(height int) int {
	if m.top(logSlot).large {
		return min(max(2*len(m.line.Sim().Nodes())+6, height*2/5), (height+1)/2)
	}
	return max(height/4, 6)
}

func (m *Model) usualSide() int { return min(max(m.width*34/100, 30), 60) }

// sideColumns returns the width of the side panes. On a small screen they give way to any view but the network.
func (m *Model) sideColumns() int {
	if m.top(mainSlot).command != ShowNetwork && m.small() && m.slotOf(m.focus) != nodeSlot {
		return 0
	}
	return max(m.usualSide(), min(m.top(nodeSlot).width, m.width/2))
}

func cutBottom(r canvas.Rect, rows int) (rest, cut canvas.Rect) {
	return canvas.Rect{X: r.X, Y: r.Y, W: r.W, H: r.H - rows}, canvas.Rect{X: r.X, Y: r.Y + r.H - rows, W: r.W, H: rows}
}

func cutRight(r canvas.Rect, columns int) (rest, cut canvas.Rect) {
	return canvas.Rect{X: r.X, Y: r.Y, W: r.W - columns, H: r.H}, canvas.Rect{X: r.X + r.W - columns, Y: r.Y, W: columns, H: r.H}
}
