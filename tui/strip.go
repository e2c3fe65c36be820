package tui

import (
	"regexp"
	"slices"

	"conclave/themes"
	"conclave/tui/canvas"
)

// strip is the state of the notices under the picture. It scrolls, so that no caption is too long for a screen.
type strip struct {
	viewState
	first string // the row that it began with when last drawn
}

func (s *strip) overflows() bool { return s.rows > 0 && s.extent.Height > s.rows }

func (m *Model) drawStrip(c canvas.Canvas, rows []notice) {
	s := &m.strip
	if s.extent.Height, s.rows = len(rows), max(c.H, 0); len(rows) == 0 || s.rows == 0 {
		return
	}
	if rows[0].text != s.first {
		s.first, s.scroll = rows[0].text, 0
	}
	s.scrollBy(0)
	if rows = rows[s.scroll:]; len(rows) > s.rows && s.rows > 1 {
		rows = append(rows[:s.rows-1], notice{themes.Ellipsis, m.options.Keys.keyCap(ScrollDown) + " more", aside})
	} else if last := len(rows) - 1; len(rows) < s.rows && rows[last].glyph == themes.Cursor && m.guide != nil {
		rows = slices.Insert(rows, last, make([]notice, s.rows-len(rows))...) // a lesson's keys keep their place
	}
	drawNotices(c, rows)
}

// keyInText matches a key as captions write it.
var keyInText = regexp.MustCompile("`[^` ]+`")

// withKeyCaps makes the keys in a text look like keys. The text keeps its width.
func withKeyCaps(text string, style themes.Style, t *themes.Theme) (spans []canvas.Span) {
	from, key := 0, t.Accent
	if style != t.Muted { // a line of keys stays quieter than the words above it
		key = key.With(themes.Reverse)
	}
	for _, at := range keyInText.FindAllStringIndex(text, -1) {
		spans = append(spans,
			canvas.Span{Text: text[from:at[0]], Style: style},
			canvas.Span{Text: " " + text[at[0]+1:at[1]-1] + " ", Style: key})
		from = at[1]
	}
	return append(spans, canvas.Span{Text: text[from:], Style: style})
}
