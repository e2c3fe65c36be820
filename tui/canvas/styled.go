package canvas

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"conclave/themes"
)

// Styled lays a string from Lip Gloss or Bubbles over the canvas. It keeps the string's colours and attributes, and
// drops every other escape sequence.
func (c Canvas) Styled(x, y int, styled string) {
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	var pen uv.Style
	for line := range strings.SplitSeq(styled, "\n") {
		for column := x; line != ""; {
			piece, width, length, _ := ansi.DecodeSequence(line, ansi.NormalState, parser)
			if width > 0 {
				column = c.Text(column, y, piece, styleOf(pen))
			} else if ansi.HasCsiPrefix(piece) && parser.Command() == 'm' {
				uv.ReadStyle(parser.Params(), &pen)
			}
			line = line[max(length, 1):]
		}
		y++
	}
}

func styleOf(pen uv.Style) themes.Style {
	style := themes.Style{Fg: colourOf(pen.Fg), Bg: colourOf(pen.Bg)}
	for bit, has := range [...]bool{
		pen.Attrs&uv.AttrBold != 0, pen.Attrs&uv.AttrFaint != 0, pen.Attrs&uv.AttrItalic != 0,
		pen.Underline != 0, pen.Attrs&uv.AttrReverse != 0, pen.Attrs&uv.AttrStrikethrough != 0,
	} {
		if has {
			style.Attr |= 1 << bit
		}
	}
	return style
}

func colourOf(c color.Color) themes.Colour {
	if c == nil {
		return 0
	}
	r, g, b, _ := c.RGBA()
	return themes.RGB(r>>8<<16 | g>>8<<8 | b>>8)
}

// Gloss returns a theme's style for Lip Gloss and Bubbles.
func Gloss(s themes.Style) lipgloss.Style {
	has := func(a themes.Attr) bool { return s.Attr&a != 0 }
	gloss := lipgloss.NewStyle().Bold(has(themes.Bold)).Faint(has(themes.Dim)).Italic(has(themes.Italic)).
		Underline(has(themes.Underline)).Reverse(has(themes.Reverse)).Strikethrough(has(themes.Struck))
	if s.Fg != 0 {
		gloss = gloss.Foreground(s.Fg.Color())
	}
	if s.Bg != 0 {
		gloss = gloss.Background(s.Bg.Color())
	}
	return gloss
}
