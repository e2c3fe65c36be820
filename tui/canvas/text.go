package canvas

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"conclave/themes"
)

// Span is a piece of text in one style.
type Span struct {
	Text  string
	Style themes.Style
}

func isControl(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 }

// isSimple reports whether a rune is one cell wide and never joins its neighbour. Nearly all that panes write is.
func isSimple(r rune) bool {
	return r >= ' ' && r <= '~' || r >= '←' && r <= '↓' || r >= '─' && r <= '◯' || r == '✓'
}

// next splits off the first character of a text that is not empty. A control character or a stray byte becomes a space.
func next(text string) (char string, width int, rest string) {
	r, size := utf8.DecodeRuneInString(text)
	if isSimple(r) {
		if after, _ := utf8.DecodeRuneInString(text[size:]); size == len(text) || isSimple(after) {
			return text[:size], 1, text[size:]
		}
	} else if isControl(r) || r == utf8.RuneError && size == 1 || r == '\u2028' || r == '\u2029' {
		return " ", 1, text[size:]
	}
	char, width = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	return strings.ToValidUTF8(char, ""), min(width, 2), text[len(char):]
}

// Width returns how many cells a text takes.
func Width(text string) (cells int) {
	for text != "" {
		var width int
		_, width, text = next(text)
		cells += width
	}
	return cells
}

// SpansWidth returns how many cells some spans take.
func SpansWidth(spans ...Span) (cells int) {
	for _, span := range spans {
		cells += Width(span.Text)
	}
	return cells
}

// fitting returns the length in bytes of the longest start of a text that fits in some cells.
func fitting(text string, cells int) int {
	for rest := text; rest != ""; {
		_, width, after := next(rest)
		if cells -= width; cells < 0 {
			return len(text) - len(rest)
		}
		rest = after
	}
	return len(text)
}

// Cut returns a text that fits in some cells, ending in an ellipsis if it had to be shortened.
func Cut(text string, cells int) string {
	switch {
	case cells <= 0:
		return ""
	case fitting(text, cells) == len(text):
		return text
	}
	return text[:fitting(text, cells-1)] + themes.Ellipsis
}

// Wrap breaks a text into lines of at most some cells, at spaces where it can, and at each newline.
func Wrap(text string, cells int) (lines []string) {
	if cells <= 0 {
		return nil
	}
	for paragraph := range strings.SplitSeq(text, "\n") {
		for more := true; more; more = paragraph != "" {
			var first string
			first, paragraph = Break(paragraph, cells)
			lines = append(lines, first)
		}
	}
	return lines
}

// Break splits off as many words as fit in some cells, or as much of a longer word.
func Break(text string, cells int) (first, rest string) {
	end := lineEnd(text, cells)
	return strings.TrimRight(text[:end], " "), strings.TrimLeft(text[end:], " ")
}

// numberAndUnit matches from the last digit of a time such as "5 s", which stays on one line.
var numberAndUnit = regexp.MustCompile(`^\d s\b`)

func lineEnd(text string, cells int) int {
	end := fitting(text, cells)
	if end == len(text) {
		return end
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
		if earlier := strings.LastIndexByte(text[:space], ' '); earlier > 0 && numberAndUnit.MatchString(text[space-1:]) {
			return earlier
		}
		return space
	}
	_, _, rest := next(text)
	return max(end, len(text)-len(rest))
}

// Text draws one line and returns the column after it. If it runs past the right edge, it ends in an ellipsis.
func (c Canvas) Text(x, y int, text string, style themes.Style) int {
	for text != "" {
		char, width, rest := next(text)
		if width > 0 && x+width > c.W {
			c.Set(c.W-1, y, '…', style)
			return max(x, c.W)
		}
		c.setChar(x, y, char, width, style)
		x, text = x+width, rest
	}
	return x
}

func (c Canvas) setChar(x, y int, char string, width int, style themes.Style) {
	if width == 0 {
		return
	}
	i := c.index(x, y)
	if width == 2 && (i < 0 || c.index(x+1, y) < 0) {
		c.Fill(Rect{x, y, 2, 1}, ' ', style)
		return
	}
	if i < 0 {
		return
	}
	g := c.grid
	glyph, size := utf8.DecodeRuneInString(char)
	if size < len(char) || width == 2 {
		glyph, g.clusters = ^rune(len(g.clusters)), append(g.clusters, char)
	}
	g.put(i, glyph, style)
	if width == 2 {
		g.put(i+1, rightHalf, style)
	}
}

// Spans draws one line in several styles, as Text does.
func (c Canvas) Spans(x, y int, spans ...Span) int {
	for _, span := range spans {
		x = c.Text(x, y, span.Text, span.Style)
	}
	return x
}

// Centre draws a line in the middle of a row and returns its first column.
func (c Canvas) Centre(y int, text string, style themes.Style) int {
	x := max((c.W-Width(text))/2, 0)
	c.Text(x, y, text, style)
	return x
}

// Right draws a line against the right edge and returns its first column.
func (c Canvas) Right(y int, text string, style themes.Style) int {
	x := max(c.W-Width(text), 0)
	c.Text(x, y, text, style)
	return x
}

// Paragraph draws wrapped text from a column to the right edge, and returns the row after it. If it runs past the
// bottom, the last row ends in an ellipsis.
func (c Canvas) Paragraph(x, y int, text string, style themes.Style) int {
	lines := Wrap(text, c.W-x)
	for i, line := range lines {
		if y+i == c.H-1 && i < len(lines)-1 {
			line += themes.Ellipsis
		}
		c.Text(x, y+i, line, style)
	}
	return y + len(lines)
}
