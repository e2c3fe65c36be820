// Package plot draws labelled line and bar plots, on a canvas or as SVG. Shapes and words carry all that colour does.
package plot

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"conclave/tui/canvas"
)

// Plot is one panel: bars if it has any, otherwise lines.
type Plot struct {
	Title  string // what the heights, or the bars' lengths, measure
	X, Y   Axis
	Series []Series
	Bars   []Bar
}

// Axis is how one direction of a line plot is labelled and scaled. A linear Y starts at 0. Bars heed only the
// marks of Y, for which they leave room.
type Axis struct {
	Label string
	Log   bool
	Marks []float64 // values to show and to label, whether or not a point is there yet
}

// Series is one line.
type Series struct {
	Name   string
	Ink    int // picks its colour and marker
	Points []Point
	Style  LineStyle
}

// LineStyle is how a series is drawn.
type LineStyle uint8

// The styles of lines.
const (
	Marked    LineStyle = iota // a marker on each point
	Plain                      // the line alone, with a marker on its end
	Reference                  // dashed: what theory says
)

// Point is a value with its margin of error.
type Point struct {
	X, Y, Error float64
	Label       string // written beside it where there is room
	Unbounded   bool   // it has no Y, and is shown as an arrow at the top
	Violated    bool   // it is flagged
}

// Bar is a value with its margin of error, and a name.
type Bar struct {
	Name         string
	Ink          int
	Value, Error float64
	Text         string // the value in words, if not its Number
	Note         string // written after the value
	Reference    bool   // hollow: what theory says
	Unbounded    bool   // it has no value, only its note
}

// Number writes a value to three significant digits, and all of a larger one's whole part.
func Number(value float64) string { return strconv.FormatFloat(value, 'f', Decimals(value), 64) }

// Decimals returns how many decimal places Number gives a value.
func Decimals(value float64) int {
	if value == 0 {
		return 0
	}
	return min(max(2-int(math.Floor(math.Log10(math.Abs(value)*1.0005))), 0), 9)
}

func (b Bar) text() string {
	if b.Unbounded {
		return b.Note
	}
	return strings.TrimSpace(cmp.Or(b.Text, Number(b.Value)) + " " + b.Note)
}

func (p *Plot) longestBar() float64 {
	longest := 1e-9 // never 0, because it divides
	for _, mark := range p.Y.Marks {
		longest = max(longest, mark)
	}
	for _, b := range p.Bars {
		if !b.Unbounded {
			longest = max(longest, b.Value+b.Error)
		}
	}
	return longest
}

func (p *Plot) heading() string { return p.Title + logNote(p.Y) }

// headingIn returns the heading for some cells. The scale is the last thing that may be cut off.
func (p *Plot) headingIn(cells int) string {
	const brief = " (log)"
	if !p.Y.Log || canvas.Width(p.heading()) <= cells {
		return p.heading()
	}
	return canvas.Cut(p.Title, max(cells-len(brief), 0)) + brief
}

func (p *Plot) footing() string { return p.X.Label + logNote(p.X) }

func logNote(a Axis) string {
	if a.Log {
		return ", log scale"
	}
	return ""
}

// key is one entry of a legend.
type key struct {
	name string
	ink  int
	sign sign
}

type sign uint8

const (
	markerSign sign = iota
	dashSign
	arrowSign
	flagSign
)

// legendOf names each series of some plots once, then the signs that they use.
func legendOf(plots []*Plot) []key {
	var keys []key
	add := func(k key) {
		if k.name != "" && !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	for _, p := range plots {
		for _, s := range p.Series {
			if s.Style == Reference {
				add(key{name: s.Name, sign: dashSign})
			} else {
				add(key{s.Name, s.Ink, markerSign})
			}
			if slices.ContainsFunc(s.Points, func(at Point) bool { return at.Unbounded }) {
				add(key{name: "overloaded", sign: arrowSign})
			}
			if slices.ContainsFunc(s.Points, func(at Point) bool { return at.Violated }) {
				add(key{name: "a property was violated", sign: flagSign})
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b key) int { return int(a.sign) - int(b.sign) })
	return keys
}
