package canvas

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"conclave/themes"
)

// String returns the whole grid with its escape sequences. Each row sets and resets its own style.
func (c Canvas) String() string {
	g := c.grid
	out := g.out[:0]
	for y := range g.height {
		if y > 0 {
			out = append(out, '\n')
		}
		var pen themes.Style
		for _, at := range g.cells[y*g.width : (y+1)*g.width] {
			// A blank shows no foreground, so most changes of pen can be saved.
			blank := at.glyph == ' ' && at.style.Bg == pen.Bg && (at.style.Attr|pen.Attr)&showsOnBlank == 0
			if !blank && at.style != pen {
				out, pen = appendStyle(out, pen, at.style), at.style
			}
			out = g.appendGlyph(out, at.glyph)
		}
		if pen != (themes.Style{}) {
			out = append(out, "\x1b[m"...)
		}
	}
	g.out = out
	return string(out)
}

const showsOnBlank = themes.Reverse | themes.Underline | themes.Struck

// Plain returns the window's text, with no styles and no spaces at the ends of rows.
func (c Canvas) Plain() string {
	r := c.visible(c.Bounds())
	rows := make([]string, r.H)
	for y := range rows {
		var row []byte
		for x := range r.W {
			row = c.grid.appendGlyph(row, c.grid.cells[c.index(r.X+x, r.Y+y)].glyph)
		}
		rows[y] = strings.TrimRight(string(row), " ")
	}
	return strings.Join(rows, "\n")
}

func (g *grid) appendGlyph(out []byte, glyph rune) []byte {
	switch {
	case glyph == rightHalf:
		return out
	case glyph < 0:
		return append(out, g.clusters[^glyph]...)
	case glyph < utf8.RuneSelf:
		return append(out, byte(glyph))
	case g.theme.ASCII:
		glyph = themes.ToASCII(glyph)
	}
	return utf8.AppendRune(out, glyph)
}

// attrCodes holds the SGR parameter of each bit of themes.Attr.
const attrCodes = "123479"

func appendStyle(out []byte, from, to themes.Style) []byte {
	out = append(out, "\x1b["...)
	if from.Attr&^to.Attr != 0 || from.Fg != 0 && to.Fg == 0 || from.Bg != 0 && to.Bg == 0 {
		out, from = append(out, "0;"...), themes.Style{}
	}
	for bit := range len(attrCodes) {
		if (to.Attr&^from.Attr)>>bit&1 != 0 {
			out = append(out, attrCodes[bit], ';')
		}
	}
	if to.Fg != from.Fg {
		out = appendColour(append(out, "38;2;"...), to.Fg)
	}
	if to.Bg != from.Bg {
		out = appendColour(append(out, "48;2;"...), to.Bg)
	}
	out[len(out)-1] = 'm'
	return out
}

func appendColour(out []byte, colour themes.Colour) []byte {
	r, g, b := colour.Parts()
	for _, part := range [...]uint8{r, g, b} {
		out = append(strconv.AppendUint(out, uint64(part), 10), ';')
	}
	return out
}
