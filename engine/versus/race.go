package versus

import (
	"slices"
	"sort"

	"conclave/engine"
	"conclave/engine/timeline"
)

// Race is a cursor over two runs on one clock. One stride takes the next event of the side that is behind, or one of
// each if both are due together. It is not safe for concurrent use.
type Race struct {
	Sides [2]*timeline.Timeline // move them through the race only

	path     []stride // from the start to the last one known
	blocks   []timeline.Mark
	position int
	complete bool
	finishes [2]finish
}

// stride is where the two sides stand after a move.
type stride struct {
	steps [2]int32
	marks timeline.Mark
}

// blockSize is how many strides' marks are summed up together, so that the bar of a long race is cheap to draw.
const blockSize = 128

// New returns a race before its first stride.
func New(p *Pair) *Race {
	r := &Race{Sides: [2]*timeline.Timeline{timeline.New(p.Setups[0]), timeline.New(p.Setups[1])}}
	r.add(stride{})
	r.scout()
	return r
}

// scout plans as far as the two sides know, so that a short race's length and marks show from its start.
func (r *Race) scout() {
	left, leftComplete := r.Sides[0].Length()
	right, rightComplete := r.Sides[1].Length()
	if leftComplete && rightComplete {
		r.plan(len(r.path) + left + right)
	}
	r.plan(r.position + 1)
}

func (r *Race) add(s stride) {
	if len(r.path)%blockSize == 0 {
		r.blocks = append(r.blocks, 0)
	}
	r.blocks[len(r.path)/blockSize] |= s.marks
	r.path = append(r.path, s)
}

// plan makes the path reach a position, if the runs last that long.
func (r *Race) plan(position int) {
	for len(r.path) <= position && !r.complete {
		r.extend()
	}
}

// extend plans one more stride, if there is one, and returns the work that it was.
func (r *Race) extend() (work int) {
	next := stride{steps: r.path[len(r.path)-1].steps}
	events := [2]*engine.Event{r.Sides[0].Event(int(next.steps[0]) + 1), r.Sides[1].Event(int(next.steps[1]) + 1)}
	if r.complete = events == [2]*engine.Event{}; r.complete {
		return 0
	}
	for side, e := range events {
		if e != nil && !r.yields(side, events) {
			next.steps[side]++
			next.marks |= timeline.MarkOf(e)
			work += timeline.Weigh(e)
		}
	}
	r.add(next)
	return work
}

// yields reports whether a side's next event waits for the other side's. Within a moment, an action that both sides
// have is taken by both in one stride.
func (r *Race) yields(side int, events [2]*engine.Event) bool {
	own, other := events[side], events[1-side]
	switch {
	case other == nil:
		return false
	case own.Time != other.Time:
		return own.Time > other.Time
	case own.Action != nil && other.Action != nil && untimed(*own.Action).String() == untimed(*other.Action).String():
		return false
	}
	return r.haste(side, own) < r.haste(1-side, other)
}

// haste ranks the steps of one moment: an action that the other side cannot have, then an event, then a shared action.
func (r *Race) haste(side int, e *engine.Event) int {
	if e.Action == nil {
		return 1
	}
	if _, known := translate(*e.Action, r.Sides[1-side].Setup().Algorithm); !known || e.Action.IsCaption() || e.Action.Verb == engine.DoLoop {
		return 2
	}
	return 0
}

// Position returns how many strides lie before the cursor.
func (r *Race) Position() int { return r.position }

// Length returns how many strides are known, and whether those are all.
func (r *Race) Length() (strides int, complete bool) { return len(r.path) - 1, r.complete }

// Now returns the time at the cursor.
func (r *Race) Now() engine.Time { return max(r.Sides[0].Now(), r.Sides[1].Now()) }

// NextTime returns the time of the next stride, and false if there is none.
func (r *Race) NextTime() (next engine.Time, more bool) {
	if r.position+1 == len(r.path) {
		return 0, false
	}
	next = r.Now()
	for side, step := range r.path[r.position+1].steps {
		if e := r.Sides[side].Event(int(step)); e != nil {
			next = max(next, e.Time)
		}
	}
	return next, true
}

// Moved returns the event that a side took in the last stride, or nil.
func (r *Race) Moved(side int) *engine.Event {
	if r.position == 0 || r.path[r.position].steps[side] == r.path[r.position-1].steps[side] {
		return nil
	}
	return r.Sides[side].Last()
}

// Seek moves the cursor to a position, or as near as the runs allow.
func (r *Race) Seek(position int) {
	r.plan(position + 1)
	r.position = min(max(position, 0), len(r.path)-1)
	for side, step := range r.path[r.position].steps {
		r.Sides[side].Seek(int(step))
	}
}

// Step takes one stride. It returns the more notable of its events, or nil at the end.
func (r *Race) Step() *engine.Event {
	before := r.position
	if r.Seek(before + 1); r.position == before {
		return nil
	}
	left, right := r.Moved(0), r.Moved(1)
	if left == nil || right != nil && timeline.MarkOf(right) > timeline.MarkOf(left) {
		return right
	}
	return left
}

// PositionOf returns the first position at which a side has taken a step, or as near as one search goes.
func (r *Race) PositionOf(side, step int) int {
	for limit := len(r.path) + 2*timeline.SearchLimit; int(r.path[len(r.path)-1].steps[side]) < step && !r.complete && len(r.path) < limit; {
		r.extend()
	}
	return sort.Search(len(r.path)-1, func(i int) bool { return int(r.path[i].steps[side]) >= step })
}

// BeforeMark returns a position for a Trip to go to first, so that FindMark has nothing far to replay.
func (r *Race) BeforeMark(way timeline.Direction, kinds timeline.Mark) int {
	marked := func(s stride) bool { return s.marks&kinds != 0 }
	if way == timeline.Forward && !r.complete && !slices.ContainsFunc(r.path[r.position+1:], marked) {
		return len(r.path) - 1
	}
	return r.position
}

// FindMark returns the nearest position beyond the cursor whose stride is of one of some kinds.
func (r *Race) FindMark(way timeline.Direction, kinds timeline.Mark) (position int, found bool) {
	limit := len(r.path) + timeline.SearchLimit
	for position = r.position + int(way); position > 0 && position < limit; position += int(way) {
		if r.plan(position); position == len(r.path) {
			break
		}
		if r.path[position].marks&kinds != 0 {
			return position, true
		}
	}
	return 0, false
}

// Column returns where a position falls on a bar of some width that spans the known strides.
func (r *Race) Column(position, width int) int {
	return position * max(width-1, 0) / max(len(r.path)-1, 1)
}

// StepAt returns the first position that a column of such a bar stands for.
func (r *Race) StepAt(column, width int) int {
	return sort.Search(len(r.path)-1, func(position int) bool { return r.Column(position, width) >= column })
}

// Marks returns the marks in each column of a bar of some width.
func (r *Race) Marks(width int) []timeline.Mark {
	columns := make([]timeline.Mark, max(width, 1))
	if len(r.blocks) > width {
		for i, marks := range r.blocks {
			columns[r.Column(i*blockSize, width)] |= marks
		}
		return columns
	}
	for position, s := range r.path {
		columns[r.Column(position, width)] |= s.marks
	}
	return columns
}
