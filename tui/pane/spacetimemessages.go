package pane

import (
	"cmp"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/causality"
	"conclave/themes"
	"conclave/tui/canvas"
)

// fate is how a message's arrow ends.
type fate uint8

const (
	received fate = iota
	lost
	discarded
	underWay
)

// spaceArrow is one message in the diagram.
type spaceArrow struct {
	*engine.Flight
	fate        fate
	sender, end int // positions of steps, or -1
}

// messages returns the arrows that can be in sight.
func (d *diagram) messages() (arrows []spaceArrow) {
	sentBy, open := map[int64]int{}, map[int64]int{}
	end := func(f *engine.Flight, how fate, i int) {
		sender, known := sentBy[f.Serial]
		if !known {
			sender = -1
		}
		if open[f.Serial]--; d.x(i) >= 0 {
			arrows = append(arrows, spaceArrow{f, how, sender, i})
		}
	}
	for i := d.from; i < d.to; i++ {
		e := d.events[i]
		switch {
		case e.Received():
			end(e.Message, received, i)
		case e.Outcome == engine.Discarded:
			end(e.Message, discarded, i)
		case e.Outcome == engine.Repeated:
			open[e.Message.Serial]++
		}
		for j := range e.Lost {
			end(&e.Lost[j], lost, i)
		}
		for j := range e.Sent {
			sentBy[e.Sent[j].Serial], open[e.Sent[j].Serial] = i, 1
		}
	}
	return append(arrows, d.underWay(sentBy, open)...)
}

// underWay returns the arrows that have not ended by the end of the window.
func (d *diagram) underWay(sentBy, open map[int64]int) (arrows []spaceArrow) {
	if d.isLive() {
		flights, _ := d.Flights()
		for i, f := range flights {
			sender, known := sentBy[f.Serial]
			if !known {
				sender = -1
			}
			arrows = append(arrows, spaceArrow{&flights[i], underWay, sender, -1})
		}
		return arrows
	}
	for i := d.to - 1; i >= d.from && len(arrows) < maxFlights; i-- {
		for j := range d.events[i].Sent {
			if f := &d.events[i].Sent[j]; open[f.Serial] > 0 && sentBy[f.Serial] == i {
				arrows = append(arrows, spaceArrow{f, underWay, i, -1})
			}
		}
	}
	return arrows
}

// prominence orders arrows: where they overlap, the more prominent shows.
type prominence uint8

const (
	faded prominence = iota
	ordinary
	foremost
)

func (d *diagram) arrowLook(a spaceArrow, crowded bool) (prominence, themes.Style) {
	t, style, focus := d.Theme, d.Theme.Message(a.Role), len(d.events)-1
	if d.relations != nil {
		switch focus = d.chosen; {
		case a.fate == received && (d.relations[a.end] == causality.Before || a.end == focus):
			_, style = d.relationLook(causality.Before)
		case a.sender >= 0 && (d.relations[a.sender] == causality.After || a.sender == focus):
			_, style = d.relationLook(causality.After)
		default:
			return faded, t.Faint
		}
		style.Attr, crowded = 0, false
	}
	switch {
	case a.sender == focus || a.end == focus || a.fate == underWay && d.IsSelected(a.Flight):
		return foremost, style.Bold()
	case crowded && a.From != d.Selected && a.To != d.Selected || a.Role == engine.Probes && d.relations == nil:
		return faded, t.Faint
	}
	return ordinary, style
}

// ends returns an arrow's first and last dots.
func (d *diagram) ends(a spaceArrow) (from, to canvas.Point) {
	from = canvas.Point{X: d.x(a.sender)*dotsAcross + 1, Y: d.y(a.From)*dotsDown + 2}
	to = canvas.Point{X: d.x(a.end) * dotsAcross, Y: d.y(a.To)*dotsDown + 2}
	// An arrow keeps off the rows of the lines that it joins, where it would hide the clocks.
	if d.spacing > 1 && to.Y > from.Y {
		from.Y, to.Y = from.Y+2, to.Y-3
	} else if d.spacing > 1 {
		from.Y, to.Y = from.Y-3, to.Y+2
	}
	if a.fate != underWay {
		return from, to
	}
	const setOff, nearly = 0.4, 0.9
	now := d.Now()
	if !d.isLive() {
		now = d.events[d.to-1].Time
	}
	share := setOff + (nearly-setOff)*progress(a.Sent, a.Due, now)
	to.X = d.present()*dotsAcross + int(share*float64((d.hop-1)*dotsAcross))
	to.Y = from.Y + int(share*float64(to.Y-from.Y))
	return from, to
}

// spaceStroke is an arrow as it is drawn.
type spaceStroke struct {
	spaceArrow
	from, to   canvas.Point
	prominence prominence
	style      themes.Style
}

func (d *diagram) drawMessages(arrows []spaceArrow) {
	crowded := len(arrows) > d.body.W*d.body.H/40
	strokes := make([]spaceStroke, len(arrows))
	for i, a := range arrows {
		strokes[i].spaceArrow = a
		strokes[i].from, strokes[i].to = d.ends(a)
		strokes[i].prominence, strokes[i].style = d.arrowLook(a, crowded)
	}
	slices.SortStableFunc(strokes, func(a, b spaceStroke) int { return cmp.Compare(a.prominence, b.prominence) })
	dots := newDotGrid(d.body.W, d.body.H)
	for i, s := range strokes {
		dots.line(s.from, s.to, i, s.prominence)
	}
	dots.each(d.Theme.ASCII, func(x, y int, glyph rune, owner int) {
		if d.mayCover(x, y, strokes[owner].prominence) {
			d.body.Set(x, y, glyph, strokes[owner].style)
		}
	})
	for _, s := range strokes {
		d.drawHead(s)
	}
	d.drawLabels(strokes, dots)
}

// mayCover reports whether a message may be drawn over a cell. It passes behind bars, and if faded, behind every line.
func (d *diagram) mayCover(x, y int, p prominence) bool {
	under, _ := d.body.At(x, y)
	return under == ' ' || p > faded && strings.ContainsRune("─╌~·═=", under)
}

func (d *diagram) drawHead(s spaceStroke) {
	x, y, falls := floorDiv(s.to.X, dotsAcross), floorDiv(s.to.Y, dotsDown), s.to.Y > s.from.Y
	switch {
	case s.fate == lost || s.fate == discarded:
		d.body.Set(x, y, [...]rune{lost: '✕', discarded: '∅'}[s.fate], d.Theme.Bad)
	case s.fate == underWay:
		d.body.Set(x, y, '▶', s.style)
	case d.spacing == 1:
		if s.prominence > faded && d.relations == nil {
			d.body.Set(x-1, y, '▸', s.style)
		}
	case falls:
		d.body.Set(x, y, '▼', s.style)
	default:
		d.body.Set(x, y, '▲', s.style)
	}
}

// drawLabels names messages where that hides little, the most prominent and latest first. A broadcast is named once.
func (d *diagram) drawLabels(strokes []spaceStroke, dots *dotGrid) {
	type sending struct {
		step int
		kind string
	}
	named := map[sending]bool{}
	for i, s := range slices.Backward(strokes) {
		if s.prominence == faded || d.spacing == 1 {
			return
		}
		if key := (sending{s.sender, s.Type}); !named[key] {
			named[key] = d.drawLabel(s, i, dots)
		}
	}
}

func (d *diagram) drawLabel(s spaceStroke, owner int, dots *dotGrid) bool {
	width := canvas.Width(s.Type)
	best, fewest := canvas.Point{}, 3
	if s.prominence == foremost {
		fewest = width + 1
	}
	limit := fewest
	for _, tenths := range []int{5, 4, 6, 3, 7, 2, 8, 10} {
		x := floorDiv(s.from.X+(s.to.X-s.from.X)*tenths/10, dotsAcross)
		y := floorDiv(s.from.Y+(s.to.Y-s.from.Y)*tenths/10, dotsDown)
		if x -= width / 2; tenths == 10 {
			if x += width/2 + 2; s.fate != underWay {
				break
			}
		}
		if hidden, fits := d.labelHides(canvas.Rect{X: x, Y: y, W: width, H: 1}, owner, dots); fits && hidden < fewest {
			best, fewest = canvas.Point{X: x, Y: y}, hidden
		}
	}
	if fewest < limit {
		d.body.Text(best.X, best.Y, s.Type, s.style)
	}
	return fewest < limit
}

// labelHides counts the cells of other messages that a label would hide, and reports whether it would hide no more.
func (d *diagram) labelHides(r canvas.Rect, owner int, dots *dotGrid) (hidden int, fits bool) {
	if r.Intersect(d.body.Bounds()) != r || (r.Y-d.top)%d.spacing == 0 {
		return 0, false
	}
	for x := r.X - 1; x <= r.X+r.W; x++ {
		switch under, _ := d.body.At(x, r.Y); {
		case under == ' ' || under == 0:
		case under != dots.at(x, r.Y).glyph(d.Theme.ASCII):
			return 0, false
		case int(dots.at(x, r.Y).owner) != owner:
			hidden++
		}
	}
	return hidden, true
}
