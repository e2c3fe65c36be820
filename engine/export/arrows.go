package export

import (
	"fmt"
	"math"
	"slices"
)

// pen is how one type of message is drawn.
type pen struct{ colour, dashes string }

// pens stay apart for colour-blind readers, and in black and white.
var pens = []pen{
	{"#0b62b0", ""}, {"#0a7d55", "7 3"}, {"#454c56", "2.5 2.5"}, {"#c2410c", "11 3 2 3"},
	{"#8e3fb5", "14 4"}, {"#946200", "4 4"}, {"#b4236e", "8 3 2 3 2 3"}, {"#0e7490", "1 5"},
}

func (p *picture) penOf(messageType string) pen {
	return pens[max(slices.Index(p.types, messageType), 0)%len(pens)]
}

func (p *picture) drawArrows() {
	for _, a := range p.arrows {
		from, to := p.ends(a)
		if a.fate == lost {
			p.lostArrow(from, to, p.penOf(a.Type))
		} else {
			p.arrow(from, to, p.penOf(a.Type))
		}
	}
	// A broadcast needs one label, on whichever of its arrows has room. The legend names what has none.
	for rest := p.arrows; len(rest) > 0; {
		first, n := rest[0], 1
		for n < len(rest) && rest[n].From == first.From && rest[n].from == first.from && rest[n].Label() == first.Label() {
			n++
		}
		_ = slices.ContainsFunc(rest[:n], func(a *arrow) bool { return p.labelArrow(a, a.Label()) }) ||
			slices.ContainsFunc(rest[:n], func(a *arrow) bool { return p.labelArrow(a, a.Type) })
		rest = rest[n:]
	}
}

func (p *picture) ends(a *arrow) (from, to point) {
	from, to = point{p.x(a.from), p.y(p.byNode[a.From].row)}, point{p.right(), p.y(p.byNode[a.To].row)}
	// An arrow that runs off the picture meets its edge between two lanes, next to the node that it belongs to.
	offLane := math.Copysign(0.3*p.pitch, to.y-from.y)
	if a.from == outside {
		from.y += offLane
	}
	if a.fate == flying {
		to.y -= offLane
		return from, to
	}
	if to.x = p.x(a.to); a.fate == lost {
		// It stops short of the lane. One that was dropped as it set out still leans forward.
		to = point{max(to.x, from.x+tightGap), to.y - math.Copysign(min(20, math.Abs(to.y-from.y)/2), to.y-from.y)}
		return from, to
	}
	return from, to.toward(from, 4/from.distance(to))
}

func (p *picture) arrow(from, to point, with pen) {
	const length, halfWidth = 10.0, 3.8
	base := to.toward(from, length/from.distance(to))
	across := point{(to.y - base.y) * halfWidth / length, (base.x - to.x) * halfWidth / length}
	p.line(from, base, with.colour, 1.6, with.dashes)
	fmt.Fprintf(&p.body, `<polygon points="%.1f,%.1f %.1f,%.1f %.1f,%.1f" fill="%s"/>`+"\n",
		to.x, to.y, base.x+across.x, base.y+across.y, base.x-across.x, base.y-across.y, with.colour)
}

func (p *picture) lostArrow(from, to point, with pen) {
	p.line(from, to, with.colour, 1.6, with.dashes)
	p.cross(to, 5, alarm)
}

// labelArrow writes text along an arrow where no other label is, and reports whether there was such a place.
func (p *picture) labelArrow(a *arrow, text string) bool {
	const size, lift, clearance = 12.0, 9.0, 9.0
	from, to := p.ends(a)
	length, angle := from.distance(to), math.Atan2(to.y-from.y, to.x-from.x)
	half := textWidth(text, size*1.12) / 2 / length
	for _, side := range []float64{lift, -lift} {
		shift := func(q point) point { return point{q.x + side*math.Sin(angle), q.y - side*math.Cos(angle)} }
		start, end := shift(from), shift(to)
		for _, share := range []float64{0.5, 0.62, 0.38, 0.72, 0.28, 0.82, 0.18} {
			if min(share, 1-share)-half >= clearance/length && p.claim(start.toward(end, share-half), start.toward(end, share+half)) {
				p.label(start.toward(end, share), angle*180/math.Pi, text, size, p.penOf(a.Type).colour, bold)
				return true
			}
		}
	}
	return false
}
