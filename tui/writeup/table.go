package writeup

import (
	"slices"
	"strings"

	"conclave/themes"
	"conclave/tui/canvas"
)

type table struct {
	title   string
	columns []column
}

type column struct {
	heading string
	cells   []string
	left    bool // it holds names, not numbers
	quiet   bool // it is there for comparison
}

func widest(cells []string) (width int) {
	for _, cell := range cells {
		width = max(width, canvas.Width(cell))
	}
	return width
}

func padded(text string, width int, left bool) string {
	spaces := strings.Repeat(" ", width-canvas.Width(text))
	if left {
		return text + spaces
	}
	return spaces + text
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

// lines lays the table out. A column with nothing in it is left out.
func (t table) lines(theme *themes.Theme) []Line {
	columns := slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return widest(c.cells) == 0 })
	if len(columns) == 0 {
		return nil
	}
	lines := make([]Line, 2+len(columns[0].cells))
	for i, c := range columns {
		if theme.ASCII {
			c.cells = strings.Split(strings.ReplaceAll(strings.Join(c.cells, "\n"), "±", "+-"), "\n")
		}
		width, gap, style := max(widest(c.cells), canvas.Width(c.heading)), "  ", theme.Text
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
		lines = slices.Insert(lines, 0, Line{{Text: t.title, Style: theme.Strong}})
	}
	return lines
}
