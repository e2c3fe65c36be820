package export

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
)

const (
	ink      = "#1f2328"
	grey     = "#59636e"
	hairline = "#e3e7eb"
	alarm    = "#c1121f"
)

// band is how a lane shows a state. The bands differ in shape too, for a page printed in black.
type band struct {
	name, fill, stroke, dashes string
	height                     float64
}

var bands = [...]band{
	waiting:  {"waiting", "#fbd989", "#fbd989", "none", 8},
	inside:   {"in the critical section", "#7bd3a0", "#14693c", "none", 20},
	electing: {"in an election", "#fbd989", "#fbd989", "none", 8},
	leading:  {"leader", "#7bd3a0", "#14693c", "none", 14},
	paused:   {"paused", "#e1ecf7", "#4a78a8", "2 3", 12},
	down:     {"down", "#f3f4f6", "#8c959f", "6 4", 12},
}

// picture draws a diagram as SVG. It uses plain attributes only, since slide programs ignore style sheets.
type picture struct {
	*diagram
	*layout
	body, labels bytes.Buffer // labels go over everything else
	types        []string     // the algorithm's message types
}

func writeSVG(out *bufio.Writer, r *run) error {
	d, err := newDiagram(r)
	if err != nil {
		return err
	}
	p := &picture{diagram: d, layout: newLayout(d), types: r.setup.Algorithm.MessageNames()}
	title := cmp.Or(r.setup.Title, r.setup.Algorithm.Title)
	y := p.paragraph(point{edge, 50}, title, 26, ink, bold)
	y = p.paragraph(point{edge, y - 10}, Describe(r.setup), 15, grey, "")
	p.top = y + 26
	if len(d.remarks) > 0 {
		p.top += 28
	}
	axis := p.y(len(d.lanes)-1) + 40
	p.drawAxis(axis)
	p.drawMarkers(y+4, axis)
	for _, l := range d.lanes {
		p.drawLane(l)
	}
	p.drawArrows()
	for _, l := range d.lanes {
		p.drawDots(l)
	}
	height := p.drawRemarks(p.drawLegend(axis+58)+36) - 4
	shrink := min(1, largestImage/max(p.width, height))
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0f %.0f" role="img" `+
		`font-family="Helvetica, Arial, sans-serif">`+"\n<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#ffffff"/>`+"\n%s%s</svg>\n",
		p.width*shrink, height*shrink, p.width, height, html.EscapeString(title), &p.body, &p.labels)
	return nil
}

// Attributes of text.
const (
	bold    = ` font-weight="bold"`
	centred = ` text-anchor="middle"`
)

func (p *picture) text(at point, text string, size float64, colour, attributes string) {
	fmt.Fprintf(&p.labels, `<text x="%.1f" y="%.1f" font-size="%g" fill="%s"%s>%s</text>`+"\n",
		at.x, at.y, size, colour, attributes, html.EscapeString(text))
}

// paragraph writes wrapped text, and returns the baseline of the line after it.
func (p *picture) paragraph(at point, text string, size float64, colour, attributes string) float64 {
	for _, line := range wrap(text, int((p.right()-at.x)/textWidth("x", size*0.92))) {
		p.text(at, line, size, colour, attributes)
		at.y += size * 1.35
	}
	return at.y
}

func (p *picture) line(from, to point, colour string, width float64, dashes string) {
	fmt.Fprintf(&p.body, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s" stroke-width="%g"`, from.x, from.y, to.x, to.y, colour, width)
	if dashes != "" {
		fmt.Fprintf(&p.body, ` stroke-dasharray="%s"`, dashes)
	}
	p.body.WriteString("/>\n")
}

func (p *picture) circle(at point, radius float64, colour string) {
	fmt.Fprintf(&p.body, `<circle cx="%.1f" cy="%.1f" r="%g" fill="%s"/>`+"\n", at.x, at.y, radius, colour)
}

func (p *picture) cross(at point, reach float64, colour string) {
	p.line(point{at.x - reach, at.y - reach}, point{at.x + reach, at.y + reach}, colour, reach/2.2, "")
	p.line(point{at.x - reach, at.y + reach}, point{at.x + reach, at.y - reach}, colour, reach/2.2, "")
}

func (p *picture) band(from point, to float64, b band) {
	fmt.Fprintf(&p.body, `<rect x="%.1f" y="%.1f" width="%.1f" height="%g" rx="3" fill="%s" stroke="%s" stroke-dasharray="%s"/>`+"\n",
		from.x, from.y-b.height/2, to-from.x, b.height, b.fill, b.stroke, b.dashes)
}

func (p *picture) drawAxis(y float64) {
	p.line(point{lanesLeft, y}, point{p.right(), y}, grey, 1, "")
	p.text(point{edge, y + 20}, "time (s)", 14, grey, "")
	for i, time := range p.times {
		if i > 0 && p.times[i-1] == time {
			continue
		}
		label := strconv.FormatFloat(time.Seconds(), 'f', 2, 64)
		if exact := time.String(); len(exact) <= len(label)+1 {
			label = exact
		}
		x, half := p.x(i), textWidth(label, 14)/2
		if p.claim(point{x - half, y + 15}, point{x + half, y + 15}) {
			p.line(point{x, p.top - 16}, point{x, y}, hairline, 1, "")
			p.line(point{x, y}, point{x, y + 5}, grey, 1, "")
			p.text(point{x, y + 20}, label, 14, grey, centred)
		}
	}
	for _, x := range p.cuts {
		p.line(point{x - 3, y}, point{x + 3, y}, "#ffffff", 3, "")
		p.line(point{x - 6, y + 6}, point{x, y - 6}, grey, 1.2, "")
		p.line(point{x, y + 6}, point{x + 6, y - 6}, grey, 1.2, "")
	}
}

func (p *picture) drawLane(l *lane) {
	y := p.y(l.row)
	p.text(point{edge, y + 6}, "Node "+l.node.String(), 18-float64(max(len(l.node.String())-3, 0))*1.5, ink, bold)
	p.line(point{p.x(l.spans[0].from), y}, point{p.right(), y}, grey, 1.5, "")
	for i, s := range l.spans {
		end := p.right()
		if i+1 < len(l.spans) {
			end = p.x(l.spans[i+1].from)
		}
		if s.state != resting && end > p.x(s.from) {
			p.band(point{p.x(s.from), y}, end, bands[s.state])
		}
	}
	for _, d := range l.dots {
		x, half := p.x(d.column), textWidth(d.label, 13)/2
		// Messages leave to the right, so a label is safest to the left, and on the outer side of an outer lane.
		sides := []float64{-19, 19}
		if l.row == len(p.lanes)-1 {
			sides = []float64{19, -19}
		}
		for _, side := range sides {
			if at := (point{max(x-half+2, lanesLeft+half-8), y + side}); d.label != "" && p.claim(point{at.x - half, at.y}, point{at.x + half, at.y}) {
				p.label(at, 0, d.label, 13, ink, ` font-style="italic"`)
				break
			}
		}
	}
}

func (p *picture) drawDots(l *lane) {
	for _, d := range l.dots {
		if at := (point{p.x(d.column), p.y(l.row)}); d.crashed {
			p.cross(at, 8, alarm)
		} else {
			p.circle(at, 3.5, ink)
		}
	}
}

// label writes text around a point, on a white ground that keeps it readable over lines.
func (p *picture) label(at point, degrees float64, text string, size float64, colour, attributes string) {
	half := textWidth(text, size) / 2
	fmt.Fprintf(&p.labels, `<g transform="translate(%.1f %.1f) rotate(%.1f)"><rect x="%.1f" y="%g" width="%.1f" height="%g" rx="3" fill="#ffffff" fill-opacity="0.85"/>`,
		at.x, at.y, degrees, -half, -size/2, 2*half, size)
	p.text(point{0, size * 0.36}, text, size, colour, centred+attributes)
	p.labels.WriteString("</g>\n")
}

func (r remark) colour() string {
	if r.violation {
		return alarm
	}
	return grey
}

// drawMarkers puts each remark's number above its moment.
func (p *picture) drawMarkers(y, axis float64) {
	const apart = 23
	xs := make([]float64, len(p.remarks))
	for i, r := range p.remarks {
		xs[i] = p.x(r.column)
		if i > 0 {
			xs[i] = max(xs[i], xs[i-1]+apart)
		}
	}
	limit := p.right()
	for i, r := range slices.Backward(p.remarks) {
		x := min(xs[i], limit)
		limit = x - apart
		p.line(point{x, y}, point{p.x(r.column), y + 22}, r.colour(), 1, "")
		if r.violation {
			p.line(point{p.x(r.column), y + 22}, point{p.x(r.column), axis}, alarm, 1.5, "5 4")
		}
		p.marker(point{x, y}, i)
	}
}

func (p *picture) marker(at point, i int) {
	p.circle(at, 10, p.remarks[i].colour())
	p.text(point{at.x, at.y + 4}, strconv.Itoa(i+1), 12, "#ffffff", centred+bold)
}

// drawRemarks lists the remarks by their numbers, and returns the baseline of the line after them.
func (p *picture) drawRemarks(y float64) float64 {
	for i, r := range p.remarks {
		colour := ink
		if r.violation {
			colour = alarm
		}
		p.marker(point{edge + 10, y - 5}, i)
		y = p.paragraph(point{edge + 30, y}, r.text, 15, colour, "") + 4
	}
	return y
}

// drawLegend explains the arrows and bands that are in the picture, and returns the baseline of its last line.
func (p *picture) drawLegend(y float64) float64 {
	const sample = 38
	x := edge
	item := func(name string, draw func(from, to point)) {
		width := sample + 8 + textWidth(name, 12)
		if strings.ToUpper(name) == name {
			width += textWidth(name, 5) // capitals are wider
		}
		if x+width > p.right() {
			x, y = edge, y+26
		}
		draw(point{x, y - 5}, point{x + sample, y - 5})
		p.text(point{x + sample + 8, y}, name, 14, ink, "")
		x += width + 20
	}
	for _, name := range p.types {
		if slices.ContainsFunc(p.arrows, func(a *arrow) bool { return a.Type == name }) {
			item(name, func(from, to point) { p.arrow(from, to, p.penOf(name)) })
		}
	}
	if slices.ContainsFunc(p.arrows, func(a *arrow) bool { return a.fate == lost }) {
		item("lost", func(from, to point) { p.lostArrow(from, from.toward(to, 0.85), pen{colour: grey}) })
	}
	for state, b := range bands {
		shows := func(l *lane) bool {
			return slices.ContainsFunc(l.spans, func(s span) bool { return s.state == laneState(state) })
		}
		if b.name != "" && slices.ContainsFunc(p.lanes, shows) {
			item(b.name, func(from, to point) { p.band(from, to.x, b) })
		}
	}
	return y
}
