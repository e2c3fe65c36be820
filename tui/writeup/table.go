package writeup

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"conclave/themes"
	"conclave/tui/canvas"
)

const columnGap = "  "

type table struct {
	title   string
	columns []column
}

type column struct {
	heading string
	cells   []string
	left    bool // it holds names, not numbers
	quiet   bool // it is there for comparison
	spare   bool // it gives way in a narrow terminal
}

func widest(cells []string) (width int) {
	for _, cell := range cells {
		width = max(width, canvas.Width(cell))
	}
	return width
}

func padded(text string, width int, left bool) string {
	if left {
		return lipgloss.PlaceHorizontal(width, lipgloss.Left, text)
	}
	return lipgloss.PlaceHorizontal(width, lipgloss.Right, text)
}

// paired lines up the two halves of some cells, such as a mean and its margin, on the sign between them.
func paired(cells []string, sign string) []string {
	firsts, seconds := make([]string, len(cells)), make([]string, len(cells))
	for i, cell := range cells {
		if first, second, found := strings.Cut(cell, sign); found {
			firsts[i], seconds[i] = first, sign+second
		}
	}
	lined, before, after := slices.Clone(cells), widest(firsts), widest(seconds)
	for i := range cells {
		if seconds[i] != "" {
			lined[i] = padded(firsts[i], before, false) + padded(seconds[i], after, true)
		}
	}
	return lined
}

func (c column) width() int { return max(widest(c.cells), canvas.Width(c.heading)) }

// shown returns the columns that have something in them, less the spare ones for which there is no room.
func (t table) shown(room int, ascii bool) (columns []column) {
	used := -len(columnGap)
	for _, c := range t.columns {
		if widest(c.cells) == 0 {
			continue
		}
		if ascii {
			c.cells = strings.Split(strings.ReplaceAll(strings.Join(c.cells, "\n"), "±", "+-"), "\n")
		}
		columns, used = append(columns, c), used+len(columnGap)+c.width()
	}
	for i := 0; i < len(columns) && used > room; i++ {
		if columns[i].spare {
			used -= len(columnGap) + columns[i].width()
			columns, i = slices.Delete(columns, i, i+1), i-1
		}
	}
	return columns
}

func (t table) lines(room int, theme *themes.Theme) []Line {
	columns := t.shown(room, theme.ASCII)
	if len(columns) == 0 {
		return nil
	}
	lines := make([]Line, 2+len(columns[0].cells))
	for i, c := range columns {
		width, gap, style := c.width(), columnGap, theme.Text
		if i == 0 {
			gap = ""
		}
		if c.quiet {
			style = theme.Muted
		}
		lines[0] = append(lines[0], canvas.Span{Text: gap + padded(c.heading, width, c.left), Style: theme.Muted})
		lines[1] = append(lines[1], canvas.Span{Text: gap + strings.Repeat("─", width), Style: theme.Faint})
		for row, cell := range c.cells {
			lines[2+row] = append(lines[2+row], canvas.Span{Text: gap + padded(cell, width, c.left), Style: style})
		}
	}
	if t.title != "" {
		lines = slices.Insert(lines, 0, paragraph("", t.title, room, theme.Strong)...)
	}
	return lines
}
