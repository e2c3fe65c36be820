package pane

import (
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// Log says in a sentence why each step happened, the newest at the bottom. It scrolls by steps, not by rows, so that
// a far step costs no more than a near one.
func Log(c canvas.Canvas, s *Scene, scroll int) Extent {
	total, fetch := s.Sim.Steps(), s.Events
	if s.Filter != "" {
		total, fetch = len(s.Matches), func(from, to int) []*engine.Event { return s.Matches[from:to] }
	}
	switch {
	case total == 0 && s.Filter != "":
		return placeholder(c, "No step so far matches "+strconv.Quote(s.Filter)+".")
	case total == 0 || fetch == nil:
		return placeholder(c, "Nothing has happened yet.")
	}
	end := total - min(max(scroll, 0), total-1)
	from := max(end-c.H, 0)
	page := logPage{Scene: s, width: c.W - scrollbarWidth, free: c.H}
	page.fill(fetch(from, end))
	atStart := len(page.entries) == end && !page.cut
	if atStart && end < total {
		page.extend(fetch(end, min(total, end+page.free)))
		end = len(page.entries)
	}
	page.draw(c.Sub(canvas.Rect{W: page.width, H: c.H}))
	if first := end - len(page.entries); first > 0 || end < total {
		scrollbar(c, first, len(page.entries), total)
	}
	if atStart {
		return Extent{Height: c.H + total - end, FromEnd: true}
	}
	return Extent{Height: c.H + total - 1, FromEnd: true}
}

type logEntry struct {
	step int
	rows []line
}

// logPage is the entries in sight, oldest first.
type logPage struct {
	*Scene
	width, free int
	timeWidth   int
	entries     []logEntry
	cut         bool // the oldest did not fit
}

// fill takes events from the newest back, until no row is free.
func (p *logPage) fill(events []*engine.Event) {
	p.timeWidth = max(len(seconds(p.Sim.Now())), len("10.00"))
	for _, e := range slices.Backward(events) {
		if p.free == 0 {
			break
		}
		rows := p.rows(e)
		p.cut, rows = len(rows) > p.free, firstRows(rows, p.free, p.Theme)
		p.entries, p.free = append(p.entries, logEntry{e.Step, rows}), p.free-len(rows)
	}
	slices.Reverse(p.entries)
}

// extend takes later events while they fit whole.
func (p *logPage) extend(events []*engine.Event) {
	for _, e := range events {
		rows := p.rows(e)
		if len(rows) > p.free {
			return
		}
		p.entries, p.free = append(p.entries, logEntry{e.Step, rows}), p.free-len(rows)
	}
}

func (p *logPage) draw(c canvas.Canvas) {
	y := 0
	for _, entry := range p.entries {
		area := c.Sub(canvas.Rect{Y: y, W: c.W, H: len(entry.rows)})
		for i, row := range entry.rows {
			area.Spans(2, i, row...)
		}
		if entry.step == p.Sim.Steps() {
			area.Text(0, 0, themes.Cursor, p.Theme.Accent)
			area.Tint(area.Bounds(), p.Theme.Panel)
		}
		if entry.step == p.Step {
			highlight(area)
		}
		area.Mark(area.Bounds(), canvas.Target{Kind: StepTarget, Value: entry.step})
		y += area.H
	}
}

const (
	logHeadWidth = 26 // of the column that says what caused a step
	logWide      = 96 // from this width on, sentences have a column of their own
)

// rows sets one event: its time, its cause, and then its sentences.
func (p *logPage) rows(e *engine.Event) []line {
	t, stamp := p.Theme, seconds(e.Time)
	text := logText{width: p.width - 2, hang: p.timeWidth + 2}
	text.start(lineOf(strings.Repeat(" ", max(p.timeWidth-len(stamp), 0))+stamp+"  ", t.Muted))
	if caption := e.Caption(); caption != "" {
		text.write("“"+caption+"”", t.Muted) // the strip has the one that matters now
	} else {
		text.write(p.headline(e))
		if p.width >= logWide {
			text.hang += logHeadWidth
		}
		text.tab()
		style := t.Text
		if e.Step == p.Sim.Steps() {
			style = t.Strong
		}
		text.write(e.Narration(), style)
	}
	for _, v := range e.Violations {
		text.newRow()
		text.write(themes.No+" "+strings.ToUpper(strings.ReplaceAll(string(v.Property), "-", " "))+": "+v.Text, t.Bad)
	}
	return text.rows
}

func (p *logPage) headline(e *engine.Event) (string, themes.Style) {
	t, text := p.Theme, p.Scene.headline(e)
	if name := p.resourceName(e.Resource); name != "" && e.Action == nil {
		text += " " + name
	}
	switch {
	case e.Outcome == engine.Lost || e.Outcome == engine.Crashed:
		return themes.Crash + " " + text, t.Down
	case e.Action != nil:
		return text, t.Strong
	case e.Message != nil:
		return text, t.Message(e.Message.Role)
	}
	return text, t.Warning
}

// logText is text in several styles, wrapped with a hanging indent.
type logText struct {
	width, hang int
	rows        []line
	used        int // of the last row
}

func (lt *logText) start(row line) { lt.rows, lt.used = append(lt.rows, row), row.width() }

func (lt *logText) newRow() { lt.start(lineOf(strings.Repeat(" ", lt.hang), themes.Style{})) }

func (lt *logText) put(text string, style themes.Style) {
	last := &lt.rows[len(lt.rows)-1]
	*last, lt.used = last.add(text, style), lt.used+canvas.Width(text)
}

// tab moves on to the indent, or by a gap if it is past that.
func (lt *logText) tab() {
	lt.put(strings.Repeat(" ", max(min(max(lt.hang-lt.used, 2), lt.width-lt.used), 0)), themes.Style{})
}

func (lt *logText) write(text string, style themes.Style) {
	if text == "" {
		return
	}
	if word, _, _ := strings.Cut(text, " "); lt.used > lt.hang && lt.used+canvas.Width(word) > lt.width {
		lt.newRow()
	}
	first, rest := canvas.Break(text, max(lt.width-lt.used, 1))
	for lt.put(first, style); rest != ""; lt.put(first, style) {
		lt.newRow()
		first, rest = canvas.Break(rest, max(lt.width-lt.hang, 1))
	}
}
