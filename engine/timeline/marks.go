package timeline

import (
	"slices"

	"conclave/engine"
)

// Mark is a set of the kinds of step that are worth finding again.
type Mark uint8

// The kinds.
const (
	Entry     Mark = 1 << iota // a process enters the critical section
	Election                   // an election begins or ends
	Fault                      // a crash, a pause, a partition, a slow or lost message
	Repair                     // a fault ends
	Violation                  // a property fails
	Caption
)

// MarkOf returns the kinds that a step is of.
func MarkOf(e *engine.Event) (m Mark) {
	if len(e.Entered) > 0 {
		m |= Entry
	}
	if e.ElectionBegan || e.Election != nil {
		m |= Election
	}
	if len(e.Violations) > 0 {
		m |= Violation
	}
	switch {
	case e.Outcome == engine.Crashed:
		m |= Fault
	case e.Outcome == engine.Restarted:
		m |= Repair
	case e.Action != nil && e.Notice == nil:
		m |= markOfAction(e.Action)
	}
	return m
}

func markOfAction(a *engine.Action) Mark {
	switch a.Verb {
	case engine.DoSay:
		return Caption
	case engine.DoResume, engine.DoHeal:
		return Repair
	case engine.DoPause, engine.DoPartition, engine.DoDrop, engine.DoDuplicate:
		return Fault
	case engine.DoDelay:
		if a.Length == 0 {
			return Repair
		}
		return Fault
	default:
		return 0
	}
}

// marks sums a branch up in a bounded number of buckets, which widen as it grows.
type marks struct {
	shift   uint // a bucket spans 1<<shift steps
	buckets []Mark
}

const maxBuckets = 1 << 13

func (m *marks) add(e *engine.Event) {
	if e.Step>>m.shift == maxBuckets {
		for i := range maxBuckets / 2 {
			m.buckets[i] = m.buckets[2*i] | m.buckets[2*i+1]
		}
		m.shift, m.buckets = m.shift+1, m.buckets[:maxBuckets/2]
	}
	for len(m.buckets) <= e.Step>>m.shift {
		m.buckets = append(m.buckets, 0)
	}
	m.buckets[e.Step>>m.shift] |= MarkOf(e)
}

// marksUpTo returns the branch's marks as they were at a step.
func (t *Timeline) marksUpTo(step int) marks {
	old := &t.branch.marks
	whole := step >> old.shift
	kept := marks{old.shift, slices.Clone(old.buckets[:min(whole, len(old.buckets))])}
	for _, e := range t.Events(whole<<old.shift, step) {
		kept.add(e)
	}
	return kept
}

// Column returns where a step falls on a bar of some width that spans the known steps.
func (t *Timeline) Column(step, width int) int {
	return min(step, t.branch.known) * max(width-1, 0) / max(t.branch.known, 1)
}

// StepAt returns the step that a column of such a bar stands for: the first that is drawn there, or else the nearest.
func (t *Timeline) StepAt(column, width int) int {
	span, known := max(width-1, 1), t.branch.known
	column = min(max(column, 0), span)
	first := (column*known + span - 1) / span
	if first > 0 && t.Column(first, width)-column > column-t.Column(first-1, width) {
		return first - 1
	}
	return first
}

// Marks returns the marks in each column of a bar of some width.
func (t *Timeline) Marks(width int) []Mark {
	if width <= 0 {
		return nil
	}
	columns := make([]Mark, width)
	for i, mark := range t.branch.marks.buckets {
		if mark != 0 {
			columns[t.Column(i<<t.branch.marks.shift, width)] |= mark
		}
	}
	return columns
}

// Direction is the way that a search goes.
type Direction int

// The directions.
const (
	Backward Direction = -1
	Forward  Direction = 1
)

// SearchLimit is the most steps whose records one search reads.
const SearchLimit = 20_000

// BeforeMark returns a step from which FindMark's replay would start, for a Trip to go to first.
func (t *Timeline) BeforeMark(way Direction, kinds Mark) int {
	summary := &t.branch.marks
	here := t.Position() >> summary.shift
	for step := t.Position() + int(way); step >= 1 && step <= t.branch.known && step>>summary.shift == here; step += int(way) {
		if summary.buckets[here]&kinds == 0 {
			break
		}
		if e := t.recall(step); e != nil && MarkOf(e)&kinds != 0 {
			return t.Position()
		}
	}
	for i := here + int(way); i >= 0 && i < len(summary.buckets); i += int(way) {
		if summary.buckets[i]&kinds != 0 {
			return i<<summary.shift - pageSize
		}
	}
	if way == Forward && !t.branch.complete {
		return t.branch.known
	}
	return t.Position()
}

// FindMark returns the nearest step beyond the cursor that is of one of some kinds.
func (t *Timeline) FindMark(way Direction, kinds Mark) (step int, found bool) {
	summary := &t.branch.marks
	return t.find(way, func(e *engine.Event) bool { return MarkOf(e)&kinds != 0 },
		func(step int) bool { return summary.buckets[step>>summary.shift]&kinds == 0 })
}

// Find returns the nearest step beyond the cursor that passes a test.
func (t *Timeline) Find(way Direction, test func(*engine.Event) bool) (step int, found bool) {
	return t.find(way, test, func(int) bool { return false })
}

func (t *Timeline) find(way Direction, test func(*engine.Event) bool, ruledOut func(step int) bool) (int, bool) {
	read, step := 0, t.Position()+int(way)
	for ; step >= 1 && step <= t.branch.known && read < SearchLimit; step += int(way) {
		if ruledOut(step) {
			continue
		}
		read++
		if e := t.recall(step); e != nil && test(e) {
			return step, true
		}
	}
	if step <= t.branch.known || t.branch.complete {
		return 0, false
	}
	for ahead := t.restore(t.branch.known); read < SearchLimit; read++ {
		e := t.observe(ahead)
		if e == nil {
			break
		}
		if test(e) {
			return e.Step, true
		}
	}
	return 0, false
}
