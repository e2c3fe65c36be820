package tui

import (
	tea "charm.land/bubbletea/v2"

	"conclave/themes"
	"conclave/tui/canvas"
)

// helpPage lists the keys in as many columns as fit.
type helpPage struct {
	scroll, inSight int
}

const (
	helpKeyWidth    = 10
	helpColumnWidth = 38
)

type helpRow struct {
	heading string
	key     canvas.Span
	text    string
}

func (h *helpPage) handle(m *Model, command Command, msg tea.Msg) {
	switch _, pressed := msg.(tea.KeyPressMsg); command {
	case Up:
		h.scroll--
	case Down:
		h.scroll++
	case PageUp, Less:
		h.scroll -= h.inSight
	case PageDown, More:
		h.scroll += h.inSight
	default:
		if pressed || command != "" {
			m.close(h)
		}
	}
}

// helpBlocks returns the page's sections, each with its heading and a blank row after it.
func helpBlocks(m *Model) (blocks [][]helpRow) {
	for _, section := range m.options.Keys {
		block := []helpRow{{heading: section.Title}}
		for _, b := range section.Bindings {
			if b.Key() != "" && (section.Scope == InDialogs || m.suits(b.Command)) {
				block = append(block, helpRow{key: canvas.Span{Text: b.Key(), Style: m.theme.Accent}, text: b.Help})
			}
		}
		if len(block) > 1 {
			blocks = append(blocks, append(block, helpRow{}))
		}
	}
	blocks = append(blocks, pictureLegend(m.theme))
	legend := []helpRow{{heading: "Marks on the bar"}}
	for _, s := range symbols(m.theme) {
		legend = append(legend, helpRow{key: canvas.Span{Text: s.glyph, Style: s.style}, text: s.word})
	}
	return append(blocks, append(legend, helpRow{}))
}

func pictureLegend(t *themes.Theme) []helpRow {
	row := func(glyph string, style themes.Style, text string) helpRow {
		return helpRow{key: canvas.Span{Text: glyph, Style: style}, text: text}
	}
	return []helpRow{
		{heading: "In the picture"},
		row("(3,1)", t.Strong, "node 1's request at clock 3"),
		row("[ ]", t.Strong, "a message just delivered"),
		row("?", t.Warning, "the selected node awaits it"),
		row(themes.Yes+" "+themes.No, t.Good, "it has granted, or refused"),
		row(themes.Entry, t.Inside, "in the critical section"),
		row(themes.Crown+" "+themes.Token, t.Leader, "it leads, or has the token"),
		row(themes.Pause+" "+themes.Slow, t.Paused, "it is paused, or slow"),
		row("░", t.Down, "a partition"),
		{},
	}
}

func (h *helpPage) draw(m *Model, c canvas.Canvas) {
	columns, height := make([][]helpRow, min(max((c.W-4)/helpColumnWidth, 1), 4)), 0
	for _, block := range helpBlocks(m) {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		columns[shortest] = append(columns[shortest], block...)
		height = max(height, len(columns[shortest])-1)
	}
	inside := m.window(c, "Keys", len(columns)*helpColumnWidth, height)
	h.scroll, h.inSight = max(min(h.scroll, height-inside.H), 0), inside.H
	for i, rows := range columns {
		column := inside.Sub(canvas.Rect{X: i * helpColumnWidth, Y: -h.scroll, W: helpColumnWidth, H: height})
		keyWidth := 0
		for y, row := range rows {
			if row.heading != "" {
				column.Text(0, y, row.heading, m.theme.Strong)
				keyWidth = widestKey(rows[y+1:])
			}
			column.Spans(1, y, row.key)
			column.Text(1+min(keyWidth+2, helpKeyWidth), y, row.text, m.theme.Text)
		}
	}
	if h.scroll > 0 {
		inside.Right(0, themes.Above, m.theme.Accent)
	}
	if h.scroll+inside.H < height {
		inside.Right(inside.H-1, themes.Below, m.theme.Accent)
	}
}

// widestKey measures the keys up to the end of a section.
func widestKey(rows []helpRow) (cells int) {
	for _, row := range rows {
		if row.text == "" {
			break
		}
		cells = max(cells, canvas.Width(row.key.Text))
	}
	return cells
}

func (*helpPage) hints(*Model) []hint {
	return []hint{hintOf("scroll", Up, Down), hintOf("close", Cancel)}
}
