package plot

import (
	"fmt"
	"math"
	"slices"

	"conclave/themes"
)

type spot struct{ x, y float64 }

// The strokes of paths.
const (
	solid    = `stroke-width="3" stroke-linejoin="round"`
	dashed   = `stroke-width="2" stroke-dasharray="6 5"`
	hairline = `stroke-width="1.5"`
	gridline = `stroke-width="1" stroke-opacity="0.35"`
)

func (s *slide) lines(p *Plot, b box) {
	const left, below, inset = 52, 58, 18
	b = box{b.x + left, b.y, b.w - left, b.h - below}
	xs, ys := p.extents()
	x, y := p.across(xs, int(b.w/70)), p.up(ys, int(b.h/48))
	place := func(vx, vy float64) spot {
		return spot{b.x + inset + x.share(vx)*(b.w-2*inset), b.y + (1-y.share(vy))*b.h}
	}
	light, bottom := themes.Light, b.y+b.h
	for _, tick := range y.ticks {
		level := place(0, tick).y
		s.path([]spot{{b.x, level}, {b.x + b.w, level}}, light.Faint, gridline)
		s.text(b.x-8, level+6, smallType, "end", light.Muted, tickLabel(tick))
	}
	s.path([]spot{{b.x, bottom}, {b.x + b.w, bottom}}, light.Muted, hairline)
	free := 0.0
	for _, tick := range x.ticks {
		at, half := place(tick, 0).x, widthOf(tickLabel(tick), smallType)/2+3
		s.path([]spot{{at, bottom}, {at, bottom + 6}}, light.Muted, hairline)
		if at-half >= free {
			s.text(at, bottom+26, smallType, "middle", light.Muted, tickLabel(tick))
			free = at + half
		}
	}
	s.text(b.x+b.w/2, bottom+below-6, smallType, "middle", light.Text, p.footing())
	for _, series := range p.Series {
		s.line(series, place)
	}
	s.points(p.Series, place, b.y)
}

func (s *slide) line(series Series, place func(x, y float64) spot) {
	ink, stroke := themes.Light.Series(series.Ink), solid
	if series.Style == Reference {
		ink, stroke = themes.Light.Muted, dashed
	}
	var run []spot
	for _, at := range series.Points {
		if at.Unbounded {
			s.path(run, ink, stroke)
			run = nil
			continue
		}
		run = append(run, place(at.X, at.Y))
		s.whisker(place(at.X, at.Y-at.Error), place(at.X, at.Y+at.Error), ink)
	}
	s.path(run, ink, stroke)
}

// points draws the markers and their labels. A marker steps aside from an earlier line's, and a label gives way.
func (s *slide) points(all []Series, place func(x, y float64) spot, top float64) {
	var taken, labelled []spot
	near := func(spots []spot, at spot, dx, dy float64) bool {
		return slices.ContainsFunc(spots, func(o spot) bool { return math.Abs(o.x-at.x) < dx && math.Abs(o.y-at.y) < dy })
	}
	for _, series := range all {
		earlier, ink := taken, themes.Light.Series(series.Ink)
		for _, point := range series.Points {
			if series.Style != Marked {
				break
			}
			at := place(point.X, point.Y)
			if point.Unbounded {
				at.y = top
			}
			for _, aside := range []float64{0, 9, -9, 18} {
				if !near(earlier, spot{at.x + aside, at.y}, 5, 5) {
					at.x += aside
					break
				}
			}
			if taken = append(taken, at); point.Unbounded {
				s.arrow(at, ink)
			} else {
				s.marker(at, series.Ink)
			}
			if point.Violated {
				s.flag(at)
			}
			if point.Label != "" && !near(labelled, at, widthOf(point.Label, smallType), smallType) {
				s.text(at.x, at.y-14, smallType-2, "middle", ink, point.Label)
				labelled = append(labelled, at)
			}
		}
	}
}

func (s *slide) path(spots []spot, style themes.Style, stroke string) {
	if len(spots) < 2 {
		return
	}
	s.WriteString(`<polyline points="`)
	for _, at := range spots {
		fmt.Fprintf(s, "%.1f,%.1f ", at.x, at.y)
	}
	fmt.Fprintf(s, `" fill="none" stroke="%s" %s/>`+"\n", hex(style), stroke)
}

// whisker draws a confidence interval, unless it is too short to see.
func (s *slide) whisker(from, to spot, style themes.Style) {
	length := math.Hypot(to.x-from.x, to.y-from.y)
	if length < 3 {
		return
	}
	dx, dy := (to.y-from.y)/length*6, (to.x-from.x)/length*6
	s.path([]spot{{from.x - dx, from.y - dy}, {from.x + dx, from.y + dy}, from, to, {to.x - dx, to.y - dy}, {to.x + dx, to.y + dy}}, style, hairline)
}

// shapes holds the outline of each marker.
var shapes = map[rune]string{
	'●': "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0z",
	'◆': "M0-9L9 0L0 9L-9 0z",
	'▲': "M0-9L9 7H-9z",
	'■': "M-7-7H7V7H-7z",
	'✕': "M-8-5L-5-8L0-3L5-8L8-5L3 0L8 5L5 8L0 3L-5 8L-8 5L-3 0z",
	'▼': "M0 9L9-7H-9z",
	'★': "M0-10L3-3L10-3L4 2L6 9L0 5L-6 9L-4 2L-10-3L-3-3z",
	'+': "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3z",
	'=': "M-8-7H8V-1H-8zM-8 1H8V7H-8z",
	'○': "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0zM-4 0a4 4 0 1 1 8 0a4 4 0 1 1-8 0z",
}

func (s *slide) marker(at spot, ink int) {
	s.shape(at, shapes[marker(ink)], themes.Light.Series(ink))
}

func (s *slide) arrow(at spot, style themes.Style) { s.shape(at, "M0-11L7-1H2V10H-2V-1H-7z", style) }

func (s *slide) flag(at spot) {
	s.shape(at, "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0zM-11 0a11 11 0 1 1 22 0a11 11 0 1 1-22 0z", themes.Light.Bad)
}

func (s *slide) shape(at spot, outline string, style themes.Style) {
	fmt.Fprintf(s, `<path transform="translate(%.1f %.1f)" d="%s" fill="%s" stroke="#ffffff"/>`+"\n", at.x, at.y, outline, hex(style))
}
