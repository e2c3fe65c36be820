package themes

// Colour is a 24-bit colour. The zero value is none: whatever lies beneath shows through.
type Colour uint32

// RGB returns the colour 0xRRGGBB.
func RGB(hex uint32) Colour { return Colour(1<<24 | hex) }

// Parts returns the red, green and blue.
func (c Colour) Parts() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// Attr is a set of text attributes.
type Attr uint8

// The attributes.
const (
	Bold Attr = 1 << iota
	Dim
	Italic
	Underline
	Reverse
	Struck
)

// Style is how a cell looks. The zero value is the theme's ordinary text on whatever is already there.
type Style struct {
	Fg, Bg Colour
	Attr   Attr
}

// With returns the style with more attributes.
func (s Style) With(a Attr) Style {
	s.Attr |= a
	return s
}

// Bold returns the style in bold.
func (s Style) Bold() Style {
	s.Attr = s.Attr&^Dim | Bold
	return s
}

// Solid returns the style as a filled badge, which stands out without colour too.
func (s Style) Solid() Style { return s.Bold().With(Reverse) }

// On returns the style on another's background.
func (s Style) On(ground Style) Style {
	s.Bg = ground.Bg
	return s.With(ground.Attr & Reverse)
}
