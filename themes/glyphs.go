package themes

// Glyphs by role. Each is one cell wide, and the canvas replaces it under the ASCII theme.
const (
	Yes      = "✓"
	No       = "✗"
	Pending  = "…"
	Ellipsis = "…"
	Crash    = "✕"
	Pause    = "‖"
	Crown    = "★" // the leader
	Entry    = "■" // inside the critical section
	Token    = "◆"
	Busy     = "●" // waiting, or in an election
	Slow     = "~"
	Cursor   = "▶" // the current line
	Dot      = "·"
	Notice   = "▲"
	Above    = "↑" // more lies out of sight
	Below    = "↓"
	Full     = "━" // a bar's filled part
	Empty    = "─"
)

// Marker returns the glyph of a plot's i-th line, so that lines differ without colour.
func Marker(i int) rune {
	markers := [...]rune{'●', '◆', '▲', '■', '✕', '○'}
	return markers[i%len(markers)]
}

// standIns lists, for an ASCII character, the glyphs that it stands for.
var standIns = map[rune]string{
	'-':  "─╌┄┈╴╶–—−‐",
	'=':  "━╍┅┉╸╺≡",
	'|':  "│╎┆┊╵╷┃╏┇┋╹╻‖▏▕▎↕",
	'/':  "╱↗↙",
	'\\': "╲↖↘",
	'>':  "→▶▷►▸▹›»⇒↦↪↳⇢≥❯⏵",
	'<':  "←◀◁◄◂◃‹«⇐↩↵⇠≤",
	'^':  "↑▲△▴∧",
	'v':  "↓▼▽▾√∨",
	'+':  "✓✔±",
	'x':  "✗✘✕✖×╳",
	'~':  "…≈⋯∞",
	'.':  "·∙▁▂",
	':':  "⋮▒▃▄",
	'*':  "★☆•✦",
	'o':  "●°",
	'O':  "○◯◌◎◉□↻↺⟳∅",
	'#':  "═║╔╗╚╝╠╣╦╩╬░",
	'@':  "◆◇◈",
	'!':  "⚠≠¬",
	'"':  "“”",
	'\'': "‘’′",
	'2':  "²",
	'e':  "∈",
	'n':  "∩",
	'U':  "∪",
}

var asciiOf = func() map[rune]rune {
	table := map[rune]rune{}
	for ascii, glyphs := range standIns {
		for _, glyph := range glyphs {
			table[glyph] = ascii
		}
	}
	return table
}()

// ToASCII returns the ASCII character that stands for a glyph. Letters, as in a user's caption, stay as they are.
func ToASCII(r rune) rune {
	if r < 0x80 {
		return r
	}
	switch ascii, known := asciiOf[r]; {
	case known:
		return ascii
	case r >= 0x2500 && r < 0x2580: // corners and junctions
		return '+'
	case r >= 0x2580 && r < 0x2600: // blocks and shapes
		return '#'
	case r == 0x2800: // empty Braille
		return ' '
	case r >= 0x2190 && r < 0x2c00: // any other symbol
		return '*'
	}
	return r
}
