// Package canvas is a plain grid of cells that panes draw into, turned into a string once per frame.
package canvas

import "conclave/themes"

// Rect is a rectangle of cells.
type Rect struct{ X, Y, W, H int }

// Empty reports whether the rectangle has no cell.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether a cell is in the rectangle.
func (r Rect) Contains(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset returns the rectangle without dx columns on each side and dy rows above and below.
func (r Rect) Inset(dx, dy int) Rect {
	return Rect{r.X + dx, r.Y + dy, max(r.W-2*dx, 0), max(r.H-2*dy, 0)}
}

// Intersect returns the cells that are in both rectangles.
func (r Rect) Intersect(o Rect) Rect {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return Rect{x, y, max(min(r.X+r.W, o.X+o.W)-x, 0), max(min(r.Y+r.H, o.Y+o.H)-y, 0)}
}

// cell holds a rune, rightHalf, or a negative number that names one of the grid's clusters.
type cell struct {
	glyph rune
	style themes.Style
}

// rightHalf is the second cell of a wide character.
const rightHalf rune = 0

type grid struct {
	width, height int
	theme         *themes.Theme
	cells         []cell
	clusters      []string // characters of more than one rune
	targets       []placedTarget
	out           []byte
}

// Canvas is a window on a grid, with its own origin. Whatever is drawn outside it is clipped. Copies share the grid.
type Canvas struct {
	W, H int

	x, y int  // the origin in the grid
	clip Rect // in the grid
	grid *grid
}

// New returns a blank canvas in a theme's background.
func New(width, height int, theme *themes.Theme) Canvas { return Canvas{}.Reset(width, height, theme) }

// Reset is New, reusing the memory of the last frame's canvas. The zero Canvas may be reset.
func (c Canvas) Reset(width, height int, theme *themes.Theme) Canvas {
	width, height = max(width, 0), max(height, 0)
	g := c.grid
	if g == nil || cap(g.cells) < width*height {
		g = &grid{cells: make([]cell, width*height)}
	}
	g.width, g.height, g.theme = width, height, theme
	g.cells, g.clusters, g.targets = g.cells[:width*height], g.clusters[:0], g.targets[:0]
	for i := range g.cells {
		g.cells[i] = cell{' ', theme.Base}
	}
	return Canvas{W: width, H: height, clip: Rect{0, 0, width, height}, grid: g}
}

// Theme returns the theme that the canvas is drawn in.
func (c Canvas) Theme() *themes.Theme { return c.grid.theme }

// Bounds returns the whole canvas as a rectangle.
func (c Canvas) Bounds() Rect { return Rect{0, 0, c.W, c.H} }

// Sub returns a window on a rectangle. It may reach outside c, as scrolled content does, and is clipped to c.
func (c Canvas) Sub(r Rect) Canvas {
	r = c.inGrid(r)
	return Canvas{W: max(r.W, 0), H: max(r.H, 0), x: r.X, y: r.Y, clip: r.Intersect(c.clip), grid: c.grid}
}

// Row returns a window on one row.
func (c Canvas) Row(y int) Canvas { return c.Sub(Rect{0, y, c.W, 1}) }

func (c Canvas) inGrid(r Rect) Rect { return Rect{r.X + c.x, r.Y + c.y, r.W, r.H} }

// visible returns the part of a rectangle that is not clipped.
func (c Canvas) visible(r Rect) Rect {
	r = c.inGrid(r).Intersect(c.clip)
	return Rect{r.X - c.x, r.Y - c.y, r.W, r.H}
}

// index returns a cell's place in the grid, or -1 if it is clipped.
func (c Canvas) index(x, y int) int {
	if x, y = x+c.x, y+c.y; c.clip.Contains(x, y) {
		return y*c.grid.width + x
	}
	return -1
}

// Set draws a glyph that is one cell wide. A style with no background keeps the cell's.
func (c Canvas) Set(x, y int, glyph rune, style themes.Style) {
	if isControl(glyph) {
		glyph = ' '
	}
	if i := c.index(x, y); i >= 0 {
		c.grid.put(i, glyph, style)
	}
}

// put writes a cell, and blanks what is left of a wide character that it lands on.
func (g *grid) put(i int, glyph rune, style themes.Style) {
	at := &g.cells[i]
	if at.glyph == rightHalf {
		g.cells[i-1].glyph = ' '
	} else if i+1 < len(g.cells) && g.cells[i+1].glyph == rightHalf {
		g.cells[i+1].glyph = ' '
	}
	if style.Fg == 0 {
		style.Fg = g.theme.Base.Fg
	}
	if style.Bg == 0 {
		style.Bg = at.style.Bg
	}
	*at = cell{glyph, style}
}

// At returns a cell's first rune and its style. A clipped cell, or a wide character's second, gives rune 0.
func (c Canvas) At(x, y int) (rune, themes.Style) {
	i := c.index(x, y)
	if i < 0 {
		return 0, themes.Style{}
	}
	at := c.grid.cells[i]
	if at.glyph < 0 {
		return []rune(c.grid.clusters[^at.glyph])[0], at.style
	}
	return at.glyph, at.style
}

// Fill draws one glyph all over a rectangle.
func (c Canvas) Fill(r Rect, glyph rune, style themes.Style) {
	r = c.visible(r)
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			c.Set(x, y, glyph, style)
		}
	}
}

// Clear blanks a rectangle to the theme's background and covers its click targets, as an overlay must.
func (c Canvas) Clear(r Rect) {
	c.Fill(r, ' ', c.grid.theme.Base)
	c.Mark(r, Target{})
}

// Tint restyles what is already drawn in a rectangle: it sets the colours that the style has, and adds its attributes.
func (c Canvas) Tint(r Rect, style themes.Style) {
	r = c.visible(r)
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			at := &c.grid.cells[c.index(x, y)].style
			if style.Fg != 0 {
				at.Fg = style.Fg
			}
			if style.Bg != 0 {
				at.Bg = style.Bg
			}
			at.Attr |= style.Attr
		}
	}
}
