package canvas

import (
	"charm.land/lipgloss/v2"

	"conclave/themes"
)

// Stroke is a kind of line. Lines that meet are joined, in the stroke of the later one.
type Stroke uint8

// The strokes.
const (
	Round Stroke = iota
	Heavy
	Double
	Dashed
)

// arms is the directions in which a line leaves a cell.
type arms uint8

const (
	up arms = 1 << iota
	down
	left
	right
)

// strokes holds each stroke's glyphs, indexed by arms.
var strokes = [...][]rune{
	Round:  glyphsOf(lipgloss.RoundedBorder()),
	Heavy:  glyphsOf(lipgloss.ThickBorder()),
	Double: glyphsOf(lipgloss.DoubleBorder()),
	Dashed: glyphsOf(dashedBorder()),
}

func glyphsOf(b lipgloss.Border) []rune {
	return []rune(" " + b.Left + b.Left + b.Left +
		b.Top + b.BottomRight + b.TopRight + b.MiddleRight +
		b.Top + b.BottomLeft + b.TopLeft + b.MiddleLeft +
		b.Top + b.MiddleBottom + b.MiddleTop + b.Middle)
}

func dashedBorder() lipgloss.Border {
	b := lipgloss.RoundedBorder()
	b.Top, b.Left = "╌", "╎"
	return b
}

const firstBoxGlyph = 0x2500

var armsOf = func() (table [0x80]arms) {
	for _, glyphs := range strokes {
		for a := up; a <= up|down|left|right; a++ {
			table[glyphs[a]-firstBoxGlyph] |= a
		}
	}
	return table
}()

// Point is a cell.
type Point struct{ X, Y int }

func (c Canvas) join(x, y int, a arms, stroke Stroke, style themes.Style) {
	if old, _ := c.At(x, y); old >= firstBoxGlyph && int(old) < firstBoxGlyph+len(armsOf) {
		a |= armsOf[old-firstBoxGlyph]
	}
	c.Set(x, y, strokes[stroke][a], style)
}

// HLine draws a line from one column to another, both included.
func (c Canvas) HLine(x0, x1, y int, stroke Stroke, style themes.Style) {
	if x0 == x1 {
		c.join(x0, y, left|right, stroke, style)
	}
	c.Path(stroke, style, Point{x0, y}, Point{x1, y})
}

// Path draws a line through points, turning corners. Between two points it goes across first, then up or down.
func (c Canvas) Path(stroke Stroke, style themes.Style, points ...Point) {
	if len(points) == 0 {
		return
	}
	at, behind := points[0], arms(0)
	for _, goal := range points[1:] {
		for at != goal {
			to, ahead, back := stepToward(at, goal)
			c.join(at.X, at.Y, behind|ahead, stroke, style)
			at, behind = to, back
		}
	}
	if behind != 0 {
		c.join(at.X, at.Y, behind, stroke, style)
	}
}

func stepToward(at, goal Point) (to Point, ahead, back arms) {
	switch {
	case at.X < goal.X:
		return Point{at.X + 1, at.Y}, right, left
	case at.X > goal.X:
		return Point{at.X - 1, at.Y}, left, right
	case at.Y < goal.Y:
		return Point{at.X, at.Y + 1}, down, up
	}
	return Point{at.X, at.Y - 1}, up, down
}

// Box draws a rectangle's border over whatever is there, and returns a window on its inside, which it leaves as it is.
func (c Canvas) Box(r Rect, stroke Stroke, style themes.Style) Canvas {
	if r.W >= 2 && r.H >= 2 {
		glyphs, x1, y1 := strokes[stroke], r.X+r.W-1, r.Y+r.H-1
		c.Fill(Rect{r.X, r.Y, r.W, 1}, glyphs[left|right], style)
		c.Fill(Rect{r.X, y1, r.W, 1}, glyphs[left|right], style)
		c.Fill(Rect{r.X, r.Y, 1, r.H}, glyphs[up|down], style)
		c.Fill(Rect{x1, r.Y, 1, r.H}, glyphs[up|down], style)
		c.Set(r.X, r.Y, glyphs[down|right], style)
		c.Set(x1, r.Y, glyphs[down|left], style)
		c.Set(r.X, y1, glyphs[up|right], style)
		c.Set(x1, y1, glyphs[up|left], style)
	}
	return c.Sub(r.Inset(1, 1))
}

// Frame is a Box with a title in its top edge.
func (c Canvas) Frame(r Rect, stroke Stroke, style themes.Style, title ...Span) Canvas {
	inside := c.Box(r, stroke, style)
	if width := min(SpansWidth(title...), r.W-6); width > 0 && r.H >= 2 {
		c.Fill(Rect{r.X + 2, r.Y, width + 2, 1}, ' ', style)
		c.Sub(Rect{r.X + 3, r.Y, width, 1}).Spans(0, 0, title...)
	}
	return inside
}
