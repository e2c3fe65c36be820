package pane

import (
	"conclave/themes"
	"conclave/tui/canvas"
)

// The size of a numeral that can be read from the back of a room.
const numeralWidth, numeralHeight = 3, 3

var numerals = [numeralHeight][]rune{
	[]rune("┏━┓╺┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓"),
	[]rune("┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫"),
	[]rune("┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛"),
}

// drawNumerals draws digits large, and returns the column after them.
func drawNumerals(c canvas.Canvas, x int, digits string, style themes.Style) int {
	for _, digit := range digits {
		for y, row := range numerals {
			for i, glyph := range row[int(digit-'0')*numeralWidth:][:numeralWidth] {
				c.Set(x+i, y, glyph, style)
			}
		}
		x += numeralWidth
	}
	return x
}
