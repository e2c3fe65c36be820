package pane

import (
	"slices"

	"conclave/tui/canvas"
)

// column describes one column of a table.
type column struct {
	title string
	need  int  // when room is short, the lowest goes first
	keep  bool // shown even when no row in sight fills it
	right bool
	least int // its width however short its cells are, so that it keeps still
}

type tableRow struct {
	cells  []line
	target canvas.Target
	chosen bool
}

// table is rows under a header. Only the rows in sight are made, so its length costs nothing.
type table struct {
	columns []column
	length  int
	row     func(i int) tableRow
}

const (
	columnGap = 2
	// columnSqueezed is how narrow a long column gets before another is left out for it.
	columnSqueezed = 16
)

func (tb table) draw(c canvas.Canvas, scroll int) Extent {
	t, header := c.Theme(), min(c.H/2, 1)
	body := c.Sub(canvas.Rect{Y: header, W: c.W, H: c.H - header})
	first := firstRow(tb.length, body.H, scroll)
	rows := make([]tableRow, min(body.H, tb.length))
	for i := range rows {
		rows[i] = tb.row(first + i)
	}
	room := c.W
	if tb.length > body.H {
		room -= scrollbarWidth
	}
	widths := tb.widths(rows, room)
	titles := make([]line, len(tb.columns))
	for i, col := range tb.columns {
		titles[i] = lineOf(col.title, t.Muted)
	}
	tb.drawCells(c.Sub(canvas.Rect{W: room, H: header}), titles, widths)
	scrolled(body, tb.length, scroll, func(at canvas.Canvas, i int) {
		row := rows[i-first]
		tb.drawCells(at, row.cells, widths)
		if at.Mark(at.Bounds(), row.target); row.chosen {
			highlight(at)
		}
	})
	return Extent{Height: header + tb.length}
}

// highlight marks a row as the chosen one, and keeps its colours.
func highlight(row canvas.Canvas) {
	chosen := row.Theme().Chosen
	chosen.Fg = 0
	row.Tint(row.Bounds(), chosen)
}

func (tb table) drawCells(c canvas.Canvas, cells []line, widths []int) {
	x := 0
	for i, width := range widths {
		if width == 0 {
			continue
		}
		indent := 0
		if tb.columns[i].right {
			indent = max(width-cells[i].width(), 0)
		}
		c.Sub(canvas.Rect{X: x, W: min(width, c.W-x), H: 1}).Spans(indent, 0, cells[i]...)
		x += width + columnGap
	}
}

// widths returns each column's width, or 0 for one that is left out.
func (tb table) widths(rows []tableRow, room int) []int {
	widths := make([]int, len(tb.columns))
	for i, col := range tb.columns {
		for _, row := range rows {
			widths[i] = max(widths[i], row.cells[i].width())
		}
		if widths[i] > 0 || col.keep {
			widths[i] = max(widths[i], len(col.title), col.least)
		}
	}
	for tableWidth(widths, columnSqueezed) > room {
		if !tb.leaveOut(widths) {
			break
		}
	}
	limit := min(slices.Max(widths), room)
	for limit > columnSqueezed && tableWidth(widths, limit) > room {
		limit--
	}
	for i := range widths {
		widths[i] = min(widths[i], max(limit, 0))
	}
	return widths
}

// leaveOut drops the least needed column, unless only two are left.
func (tb table) leaveOut(widths []int) bool {
	weakest, shown := -1, 0
	for i, width := range widths {
		if width > 0 {
			if shown++; weakest < 0 || tb.columns[i].need < tb.columns[weakest].need {
				weakest = i
			}
		}
	}
	if shown <= 2 {
		return false
	}
	widths[weakest] = 0
	return true
}

// tableWidth returns the width of some columns, none wider than a limit.
func tableWidth(widths []int, limit int) int {
	total := -columnGap
	for _, width := range widths {
		if width > 0 {
			total += min(width, limit) + columnGap
		}
	}
	return total
}
