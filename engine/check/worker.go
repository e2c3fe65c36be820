package check

import "slices"

const (
	// batchSize is how many new states wait so that their look-ups overlap.
	batchSize = 64
	// roundBlocks is how many blocks a worker expands before the search looks at the time and the memory.
	roundBlocks = 128
	// One state in this many is watched for coming again at a greater depth.
	sampleRate = 512
)

// reader decodes stored states into a cursor.
type reader struct {
	cursor
	layout *layout
	key    []uint64 // of the row
}

// refit follows the growth of the model and the layout.
func (r *reader) refit() {
	r.row = r.widen(r.row)
	r.key = append(r.key, make([]uint64, r.layout.words-len(r.key))...)
}

func (r *reader) read(b *block, i int) { r.layout.unpack(r.row, r.key, b.key(i, len(r.key))) }

// worker expands states of one depth into those of the next.
type worker struct {
	reader
	search *breadth

	in       *block // being expanded
	position int
	out      *block
	deferred *block // states that need what the model does not know yet

	// The states that wait to be added.
	keys, hashes []uint64
	asleep       []columnSet

	found       *finding
	transitions int64
	narrowed    int64    // states with a move that went first
	cameBack    bool     // a step led to a state of an earlier depth
	samples     []uint64 // hashes
	_           [64]byte // keeps the next worker off this cache line
}

// work expands states until the search must step in, or none are left.
func (w *worker) work() {
	s := w.search
	defer w.flush()
	for range roundBlocks {
		if w.in == nil {
			if w.in, w.position = s.claim(), 0; w.in == nil {
				return
			}
		}
		for ; w.position < w.in.count; w.position++ {
			if s.store.full.Load() || s.pause.Load() {
				return
			}
			if !w.visit(w.in, w.position) {
				w.postpone(w.in, w.position)
			}
		}
		s.store.retire(w.in, s.remembers && !w.in.judged)
		w.in = nil
	}
}

// visit judges a state and queues its successors. It fails, with no effect, if the model does not know enough.
func (w *worker) visit(b *block, i int) bool {
	asleep, known := w.enter(b, i)
	if !known {
		return false
	}
	if !b.judged {
		found, known := w.judge()
		if !known {
			return false
		}
		if found != nil {
			w.report(found)
		}
	}
	if w.search.settled.Load() {
		return true
	}
	before, words := len(w.hashes), len(w.key)
	for _, mv := range w.moves {
		if !w.make(mv) {
			w.undo()
			w.keys, w.hashes, w.asleep = w.keys[:before*words], w.hashes[:before], w.asleep[:before]
			return false
		}
		w.keys = append(w.keys, w.key...)
		key := w.keys[len(w.keys)-words:]
		w.layout.apply(key, w.changes)
		w.undo()
		w.hashes, w.asleep = append(w.hashes, hash(key)), append(w.asleep, w.asleepAfter(mv, asleep))
	}
	if w.first {
		w.narrowed++
	}
	if len(w.hashes) >= batchSize {
		w.flush()
	}
	return true
}

// enter reads a state and lists the moves to try. It returns what its successors may inherit asleep.
func (w *worker) enter(b *block, i int) (asleep columnSet, known bool) {
	w.read(b, i)
	asleep = columnSet(b.asleep[i])
	if w.commuting == nil {
		w.look(asleep)
		return asleep, true
	}
	w.look(0)
	narrowed, known := w.narrow()
	if !w.frozen {
		w.row = w.widen(w.row)
	}
	if narrowed {
		w.ready, w.first = 0, true
		return 0, true
	}
	w.moves = slices.DeleteFunc(w.moves, func(mv move) bool { return mv.isLocal() && asleep&only(mv.source) != 0 })
	return asleep, known
}

func (w *worker) report(found *finding) {
	w.found = better(w.found, found)
	w.search.settled.Store(true)
}

func (w *worker) flush() {
	st, words := &w.search.store, len(w.key)
	st.prefetch(w.hashes)
	for i, h := range w.hashes {
		if w.out == nil || w.out.count == blockSize {
			w.out = st.take(len(w.search.layers), true)
		}
		if holder := st.add(w.keys[i*words:(i+1)*words], h, w.asleep[i], w.out); holder != nil {
			w.cameBack = w.cameBack || holder.depth != w.out.depth
		} else if h>>16%sampleRate == 0 {
			w.samples = append(w.samples, h)
		}
	}
	w.transitions += int64(len(w.hashes))
	w.keys, w.hashes, w.asleep = w.keys[:0], w.hashes[:0], w.asleep[:0]
}

func (w *worker) postpone(b *block, i int) {
	if w.deferred == nil {
		w.deferred = w.search.store.take(b.depth, false)
	}
	d := w.deferred
	copy(d.key(d.count, len(w.key)), w.key)
	d.asleep[d.count] = b.asleep[i]
	if d.count++; d.count == blockSize {
		w.search.pause.Store(true)
	}
}

// catchUp judges the postponed states, and teaches the model their moves. No other worker may be running.
func (w *worker) catchUp() error {
	for i := range w.deferred.count {
		w.row = w.widen(w.row)
		w.enter(w.deferred, i)
		if found, _ := w.judge(); found != nil {
			w.report(found)
		}
		if w.search.settled.Load() {
			continue
		}
		for _, mv := range w.moves {
			w.make(mv)
			w.undo()
		}
		if err := w.search.meter.tick(); err != nil {
			return err
		}
	}
	return nil
}
