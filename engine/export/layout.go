package export

import (
	"math"
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// Lengths in a diagram, in pixels.
const (
	slideWidth   = 1280.0
	edge         = 32.0    // around everything
	lanesLeft    = 116.0   // after the nodes' names
	overhang     = 44.0    // of a lane, beyond its first and last column
	tightGap     = 20.0    // between the columns of one moment
	leastGap     = 30.0    // between moments
	largestImage = 32000.0 // renderers refuse more
	widestGap    = 260.0
)

type point struct{ x, y float64 }

func (p point) toward(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

func (p point) distance(q point) float64 { return math.Hypot(q.x-p.x, q.y-p.y) }

// layout gives columns and lanes their places. Time is in order but not to scale: what is crowded is spread out, and a
// long silence is cut short.
type layout struct {
	xs         []float64
	cuts       []float64 // where a silence was cut short
	width      float64
	top, pitch float64 // of the lanes
	taken      map[[2]int]bool
}

func newLayout(d *diagram) *layout {
	l := &layout{pitch: min(max(440/float64(len(d.lanes)), 56), 130), taken: map[[2]int]bool{}}
	// The scale at which a usual message slopes enough to be followed and labelled, and then more until a slide is full.
	usual := usualFlight(d)
	for scale := 56 / usual; ; scale *= 1.01 {
		l.spread(d, scale, usual)
		if l.width >= slideWidth*0.985 || scale*usual > widestGap*2 {
			l.width = math.Ceil(max(l.width, slideWidth))
			return l
		}
	}
}

// usualFlight returns the median time that messages took, in seconds.
func usualFlight(d *diagram) float64 {
	var flights []float64
	for _, a := range d.arrows {
		if a.Due > a.Sent {
			flights = append(flights, (a.Due - a.Sent).Seconds())
		}
	}
	if flights == nil {
		return 1
	}
	slices.Sort(flights)
	return flights[len(flights)/2]
}

func (l *layout) spread(d *diagram, scale, usual float64) {
	const silence = 2.5 // in usual flights
	l.xs, l.cuts = l.xs[:0], nil
	x, crowd := lanesLeft+overhang, crowds(d)
	for i, time := range d.times {
		switch passed := (time - d.times[max(i-1, 0)]).Seconds(); {
		case i == 0:
		case passed == 0:
			x += tightGap
		case passed > silence*usual:
			l.cuts = append(l.cuts, x+0.75*usual*scale)
			x += 1.5 * usual * scale
		default:
			x += max(passed*scale*min(1+crowd[i]/6, 2.5), leastGap)
		}
		l.xs = append(l.xs, x)
	}
	l.width = x + overhang + edge
}

// crowds returns how many arrows cross the gap before each column.
func crowds(d *diagram) []float64 {
	crowd := make([]float64, len(d.times)+1)
	for _, a := range d.arrows {
		if crowd[a.from+1]++; a.fate != flying {
			crowd[a.to+1]--
		}
	}
	for i := 1; i < len(crowd); i++ {
		crowd[i] += crowd[i-1]
	}
	return crowd
}

func (l *layout) x(column int) float64 {
	if column == outside {
		return lanesLeft
	}
	return l.xs[column]
}

func (l *layout) y(row int) float64 { return l.top + float64(row)*l.pitch }

func (l *layout) right() float64 { return l.width - edge }

// textWidth estimates the width of text in a sans-serif font.
func textWidth(text string, size float64) float64 {
	return float64(ansi.StringWidth(text)) * size * 0.58
}

// claim reserves the strip between two points for a label, unless another has some of it.
func (l *layout) claim(from, to point) bool {
	const cell = 4.0
	var cells [][2]int
	steps := math.Ceil(from.distance(to)/cell) + 1
	for i := 0.0; i <= steps; i++ {
		p := from.toward(to, i/steps)
		for dx := -1; dx <= 1; dx++ {
			for dy := -1; dy <= 1; dy++ {
				at := [2]int{int(p.x/cell) + dx, int(p.y/cell) + dy}
				if l.taken[at] {
					return false
				}
				cells = append(cells, at)
			}
		}
	}
	for _, at := range cells {
		l.taken[at] = true
	}
	return true
}
