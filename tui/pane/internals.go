package pane

import (
	"conclave/themes"
	"conclave/tui/canvas"
)

// Internals shows the selected node's parts as Koo's paper draws them, and which storage survives a crash. A narrow
// pane lists the parts.
func Internals(c canvas.Canvas, s *Scene, scroll int) Extent {
	if !s.Sim.Has(s.Selected) {
		return placeholder(c, "Select a node to look inside it.")
	}
	if c.W >= internalNarrowest {
		return drawInternalBoxes(c, s, scroll)
	}
	rows := internalList(s, c.W)
	if len(rows) > c.H {
		rows = internalList(s, c.W-scrollbarWidth)
	}
	return scrolled(c, len(rows), scroll, func(row canvas.Canvas, i int) { row.Spans(0, 0, rows[i]...) })
}

// The drawing has two columns of boxes, with arrows in the gap.
const (
	internalNarrowest, internalWidest = 70, 124
	internalGap                       = 5
	internalPadding                   = 4
)

// storage is what a crash does to a part.
type storage uint8

const (
	volatile storage = iota
	logged           // it is rebuilt from the log
	stable
)

// part is one of a node's managers.
type part struct {
	name    string
	storage storage
	rows    []line
}

func (st storage) badge(t *themes.Theme) line {
	return [...]line{
		volatile: lineOf("volatile", t.Warning), logged: lineOf("logged", t.Good), stable: lineOf("stable", t.Good.Bold()),
	}[st]
}

func internalList(s *Scene, width int) (rows []line) {
	t, n := s.Theme, newInternals(s, width-1)
	for _, p := range append(n.pipeline(), n.recoveryManager(), n.nameServer()) {
		if len(p.rows) == 0 {
			continue
		}
		badge := p.storage.badge(t)
		rule := bar(0, max(width-canvas.Width(p.name)-badge.width()-2, 0), t.Faint, t)
		rows = append(rows, spaced(" ", lineOf(p.name, t.Strong), rule, badge))
		for _, row := range p.rows {
			rows = append(rows, append(lineOf(" ", t.Text), row...))
		}
	}
	return rows
}

func drawInternalBoxes(c canvas.Canvas, s *Scene, scroll int) Extent {
	t := s.Theme
	width := (min(c.W-scrollbarWidth, internalWidest) - internalGap) / 2
	n := newInternals(s, width-internalPadding)
	pipeline, names, log := n.pipeline(), n.nameServer(), n.recoveryManager()
	boxes, link := stackParts(pipeline, width, c.H)
	last, logBox := boxes[len(boxes)-1], canvas.Rect{X: width + internalGap, W: width}
	if len(names.rows) > 0 {
		logBox.Y = max(boxes[1].Y, len(names.rows)+2)
	}
	logBox.H = max(last.Y+last.H-logBox.Y, len(log.rows)+2)
	height := logBox.Y + logBox.H + 1
	first := firstRow(height, c.H, scroll)
	page := c.Sub(canvas.Rect{X: max(c.W-scrollbarWidth-internalWidest, 0) / 2, Y: -first, W: 2*width + internalGap, H: height})
	for i, box := range boxes {
		pipeline[i].draw(page, box, n.Down)
		if i > 0 && link > 0 {
			page.Fill(canvas.Rect{X: width / 2, Y: box.Y - link, W: 1, H: link}, '│', t.Muted)
			page.Set(width/2, box.Y-1, '▼', t.Muted)
		}
		if pipeline[i].storage == logged {
			page.Text(width, max(box.Y, logBox.Y)+1, "────▶", t.Good)
		}
	}
	if len(names.rows) > 0 {
		names.draw(page, canvas.Rect{X: logBox.X, W: width, H: len(names.rows) + 2}, n.Down)
		page.Text(width, 1, "◀───▶", t.Muted)
	}
	log.draw(page, logBox, n.Down)
	page.Spans(0, height-1, n.crashLine()...)
	if height > c.H {
		scrollbar(c, first, c.H, height)
	}
	return Extent{Height: height}
}

// stackParts returns the boxes of parts set one above the other, and the rows between them. Spare height goes to the
// boxes, so that they keep still as their contents change.
func stackParts(parts []part, width, height int) (boxes []canvas.Rect, link int) {
	const roomiest = 6
	link = min(max(height-18, 0)/3, 2)
	rows := min((height-1-link*(len(parts)-1))/len(parts)-2, roomiest)
	needed := func() (total int) {
		for _, p := range parts {
			total += max(len(p.rows), rows) + 2 + link
		}
		return total - link + 1
	}
	for rows > 0 && needed() > height {
		rows--
	}
	y := 0
	for _, p := range parts {
		boxes = append(boxes, canvas.Rect{Y: y, W: width, H: max(len(p.rows), rows) + 2})
		y += boxes[len(boxes)-1].H + link
	}
	return boxes, link
}

func (p part) draw(c canvas.Canvas, box canvas.Rect, down bool) {
	t := c.Theme()
	stroke, border := canvas.Round, t.Border
	if p.storage == stable {
		stroke, border = canvas.Double, t.Good
	} else if down {
		stroke, border = canvas.Dashed, t.Down
	}
	inside := c.Frame(box, stroke, border, lineOf(p.name, t.Strong)...)
	badge := append(lineOf(" ", t.Text), p.storage.badge(t)...).add(" ", t.Text)
	c.Spans(box.X+box.W-2-badge.width(), box.Y+box.H-1, badge...)
	for y, row := range p.rows {
		inside.Spans(1, y, row...)
	}
}
