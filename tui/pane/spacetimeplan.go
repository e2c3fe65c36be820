package pane

import (
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/causality"
	"conclave/tui/canvas"
)

// What the diagram reads is bounded, so that its cost does not grow with the run.
const (
	spaceReach  = 1400  // steps that it can be scrolled back
	spaceWindow = 600   // steps that it lays out
	spaceSends  = 12000 // messages among the steps that it reads
)

// spaceHistory is the latest steps up to the cursor, and what is known of their order.
type spaceHistory struct {
	events    []*engine.Event
	senders   []int
	relations []causality.Relation // nil if no event is chosen
	chosen    int                  // a position in events, or -1
}

func readHistory(s *Scene, scroll int) spaceHistory {
	h, cursor := spaceHistory{chosen: -1}, s.Sim.Steps()
	if s.Events == nil {
		return h
	}
	if s.Step > 0 && cursor-s.Step <= spaceReach {
		scroll = max(scroll, cursor-s.Step)
	}
	h.events = s.Events(max(cursor-scroll-spaceWindow, 0), cursor)
	sends := 0
	for i, e := range slices.Backward(h.events) {
		if sends += len(e.Sent); sends > spaceSends && i+1 < len(h.events) {
			h.events = h.events[i+1:]
			break
		}
	}
	h.senders = causality.Senders(h.events)
	if i := len(h.events) - 1 - (cursor - s.Step); s.Step > 0 && i >= 0 && i < len(h.events) && causality.Happens(h.events[i]) {
		h.chosen, h.relations = i, causality.Relate(h.events, i)
	}
	return h
}

// NextEvent returns the step of the event that follows the chosen one in the space-time diagram, or with a negative
// direction the one before it. With none chosen it is the latest. It returns Scene.Step if there is no such event.
func NextEvent(s *Scene, direction int) int {
	cursor := s.Sim.Steps()
	events, found := s.Events(max(cursor-spaceReach, 0), cursor), s.Step
	for _, e := range slices.Backward(events) {
		switch {
		case !causality.Happens(e):
		case s.Step <= 0 || s.Step > cursor || direction < 0 && e.Step < s.Step:
			return e.Step
		case direction > 0 && e.Step > s.Step:
			found = e.Step
		}
	}
	return found
}

// spacePlan places a window of the history along the time axis. Steps of one moment share a column, unless one must
// follow the other.
type spacePlan struct {
	spaceHistory
	from, to int      // the window, as positions in events
	columns  []int    // by position; -1 for a step that is not drawn
	clocks   []string // by position
	xs       []int    // by column, and then the present
	times    []engine.Time
}

// isGlobal reports whether a step changed things for every node.
func isGlobal(e *engine.Event) bool {
	return e.Node == engine.Nobody && e.Notice == nil && e.Action != nil &&
		(e.Action.Verb == engine.DoPartition || e.Action.Verb == engine.DoHeal || e.Action.Verb == engine.DoSet)
}

func axisTime(t engine.Time) string { return (t - t%(engine.Second/100)).String() }

func globalCaption(e *engine.Event) string {
	const widest = 24
	return axisTime(e.Time) + " " + canvas.Cut(e.Headline(), widest)
}

// endsMessage reports whether a step is the end of its message's way.
func endsMessage(e *engine.Event) bool {
	return e.Message != nil && e.Outcome != engine.Held && e.Outcome != engine.Repeated
}

// plan lays out the steps before a position, back to those that would be out of sight in some width. A message from
// one column to the next gets at least hop cells.
func (h spaceHistory) plan(to, width, hop int, clock func(*engine.Event) string) spacePlan {
	p := spacePlan{
		spaceHistory: h, from: max(to-spaceWindow, 0), to: to,
		columns: slices.Repeat([]int{-1}, len(h.events)), clocks: make([]string, len(h.events)),
	}
	p.assignColumns()
	const narrowest, shortestBar = 3, 3
	widths := slices.Repeat([]int{narrowest}, len(p.times))
	for i := p.from; i < to; i++ {
		column, e := p.columns[i], h.events[i]
		if column < 0 {
			continue
		}
		if causality.Happens(e) && (len(p.times)-column)*narrowest <= width {
			p.clocks[i] = clock(e)
			widths[column] = max(widths[column], len(p.clocks[i])+narrowest+min(len(e.Entered), 1)*shortestBar)
		}
		if isGlobal(e) {
			widths[column] = canvas.Width(globalCaption(e)) + narrowest
			if column > 0 {
				widths[column-1] = max(widths[column-1], len(axisTime(p.times[column-1]))+narrowest)
			}
		}
		if sender := h.senders[i]; sender >= 0 && column > 0 && p.columns[sender] == column-1 {
			widths[column-1] = max(widths[column-1], hop)
		}
	}
	p.xs = make([]int, 1, len(widths)+1)
	for i, w := range widths {
		p.xs = append(p.xs, p.xs[i]+w)
	}
	return p
}

func (p *spacePlan) assignColumns() {
	free, floor := map[engine.ID]int{}, 0
	for i := p.from; i < p.to; i++ {
		e := p.events[i]
		global := isGlobal(e)
		if !global && !causality.Happens(e) && !endsMessage(e) {
			continue
		}
		if n := len(p.times); global || n > 0 && p.times[n-1] != e.Time {
			floor = n
		}
		column := max(floor, free[e.Node])
		if sender := p.senders[i]; sender >= 0 {
			column = max(column, p.columns[sender]+1)
		}
		if column == len(p.times) {
			p.times = append(p.times, e.Time)
		}
		if p.columns[i], free[e.Node] = column, column+1; global {
			floor = column + 1
		}
	}
}

func vectorText(v causality.Vector, nodes int) string {
	counts := make([]string, nodes)
	for i := range counts {
		counts[i] = strconv.FormatUint(uint64(v.At(i)), 10)
	}
	return "[" + strings.Join(counts, ",") + "]"
}
