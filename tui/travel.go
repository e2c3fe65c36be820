package tui

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/timeline"
)

func travelEffects() effects {
	const anyMark, results, faults = ^timeline.Mark(0), timeline.Entry | timeline.Election, timeline.Fault | timeline.Repair
	hasPast := func(m *Model) error { return unless(m.course().Position() > 0, "this is the start of the run") }
	hasFuture := func(m *Model) error {
		_, more := m.course().NextTime()
		return unless(more, "this is the end of the run")
	}
	toMark := func(way timeline.Direction, kinds timeline.Mark, what string) effect {
		near := search(way, what, func(m *Model) (int, bool) { return m.course().FindMark(way, kinds) })
		return effect{do: func(m *Model) { m.approach(m.course().BeforeMark(way, kinds), func() { near.do(m) }) }}
	}
	ofNode := func(way timeline.Direction) effect {
		return search(way, "event of this node", func(m *Model) (int, bool) {
			step, found := m.line.Find(way, func(e *engine.Event) bool { return e.Node == m.node })
			return m.positionOf(step), found
		})
	}
	return effects{
		Back:           {do: gliding(func(m *Model) { m.seek(m.course().Position() - 1) }), ready: hasPast},
		Forward:        {do: gliding((*Model).stepForward), ready: hasFuture},
		RoundBack:      {do: gliding((*Model).roundBack), ready: hasPast},
		RoundForward:   {do: gliding((*Model).roundForward), ready: hasFuture},
		ToStart:        {do: func(m *Model) { m.seek(0) }, ready: hasPast},
		ToEnd:          {do: (*Model).toEnd, ready: hasFuture},
		ToEvent:        {do: func(m *Model) { m.open(newPrompt("go to event ", "", (*Model).toEvent)) }},
		PreviousMark:   toMark(timeline.Backward, anyMark, "mark"),
		NextMark:       toMark(timeline.Forward, anyMark, "mark"),
		PreviousResult: toMark(timeline.Backward, results, "entry or election"),
		NextResult:     toMark(timeline.Forward, results, "entry or election"),
		PreviousFault:  toMark(timeline.Backward, faults, "fault"),
		NextFault:      toMark(timeline.Forward, faults, "fault"),
		PreviousOfNode: ofNode(timeline.Backward),
		NextOfNode:     ofNode(timeline.Forward),
		Branches: {do: func(m *Model) { m.open(branchList(m)) }, oneRun: true, ready: func(m *Model) error {
			return unless(len(m.line.Branches()) > 1, "there is only one branch: step back and act to make another")
		}},
	}
}

func search(way timeline.Direction, what string, find func(*Model) (step int, found bool)) effect {
	return effect{do: func(m *Model) {
		step, found := find(m)
		_, complete := m.course().Length()
		switch {
		case found:
			m.seek(step)
		case way == timeline.Backward:
			m.refuse(errors.New("found no earlier " + what))
		case complete:
			m.refuse(errors.New("found no later " + what))
		default:
			m.refuse(fmt.Errorf("found no %s in the next %d events", what, timeline.SearchLimit))
		}
	}}
}

// seek pauses, and moves the cursor. Where no journey has gone ahead, it runs only so many new events.
func (m *Model) seek(step int) {
	m.glide = glide{}
	m.approach(step, func() {
		known, _ := m.course().Length()
		m.course().Seek(min(step, known+timeline.SearchLimit))
		if _, more := m.course().NextTime(); more && m.course().Position() < step {
			m.tell(fmt.Sprintf("The run goes on. One jump runs at most %d new events.", timeline.SearchLimit))
		}
		m.scrollToCursor()
	})
}

// toEnd goes to the end of what is known, and from there further.
func (m *Model) toEnd() {
	known, _ := m.course().Length()
	unseen := known - m.course().Position()
	if m.duel != nil {
		unseen-- // a race always knows its next stride
	}
	if unseen > 0 && m.line.Sim().Settings().Endless() {
		m.seek(known)
		return
	}
	m.approach(known+timeline.SearchLimit, func() {
		m.seek(known + timeline.SearchLimit)
		if _, more := m.course().NextTime(); more {
			m.tell(fmt.Sprintf("The run goes on: each press runs %d new events.", timeline.SearchLimit))
		}
	})
}

func (m *Model) toEvent(text string) error {
	step, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || step < 0 {
		return fmt.Errorf("%.20q is not the number of an event", text)
	}
	m.seekEvent(step)
	return nil
}

// roundForward plays until every message now in flight has arrived, and then to the end of that moment. With none in
// flight, it plays the next moment.
func (m *Model) roundForward() {
	if m.duel != nil {
		m.passMoment(timeline.Forward)
		return
	}
	end, _ := m.line.NextTime()
	flights, _ := m.line.Sim().InFlight(timeline.SearchLimit)
	for _, f := range flights {
		end = max(end, f.Due)
	}
	m.player = player{}
	for range timeline.SearchLimit {
		if next, more := m.line.NextTime(); !more || next > end {
			break
		}
		if e := m.line.Step(); e == nil || len(e.Violations) > 0 {
			break
		}
	}
	m.scrollToCursor()
}

// roundBack goes back to the moment at which the last step's message was sent, or else to the moment before.
func (m *Model) roundBack() {
	if m.duel != nil {
		m.passMoment(timeline.Backward)
		return
	}
	last := m.line.Last()
	before := last.Time - 1
	if last.Message != nil {
		before = min(before, last.Message.Sent)
	}
	step, found := m.line.Find(timeline.Backward, func(e *engine.Event) bool { return e.Time <= before })
	if !found {
		step = m.line.Position() - timeline.SearchLimit
	}
	m.seek(step)
}

func branchList(m *Model) *list {
	l := &list{title: "Branches", verb: "switch"}
	for i, b := range m.line.Branches() {
		text := fmt.Sprintf("%d  %s", b.Number, b.Label)
		if b.Parent != 0 {
			text += fmt.Sprintf(", after event %d of branch %d", b.Fork, b.Parent)
		}
		note := lengthInWords(b.Length()) + " events"
		if b == m.line.Branch() {
			l.chosen, note = i, "you are here · "+note
		}
		l.items = append(l.items, item{text: text, note: note, choose: func() { m.seek(m.line.Enter(b)) }})
	}
	return l
}

func lengthInWords(steps int, complete bool) string {
	if complete {
		return strconv.Itoa(steps)
	}
	return strconv.Itoa(steps) + "+"
}
