package engine

import (
	"iter"
	"math/bits"
	"slices"
)

// ref is the position of a pending event in the queue's store. Zero is none.
type ref int32

// pending is a message in flight or a running timer. It fills one cache line.
type pending struct {
	due, since Time
	serial     int64 // counts everything scheduled; copies of a message share it
	stamp      uint64
	about      Request
	data       *Payload
	link       int32 // the next in its bucket or in the free list, or its position in the heap
	from, to   uint16
	kind       uint8 // a Kind or a Timer
	resource   uint8
	flags      flags
}

type flags uint8

const (
	isTimer flags = 1 << iota
	inHeap
	parked  // out of the queue, waiting at a paused node
	arrived // it has crossed the network, so it can no longer be lost there
	tracked // the recovery layer has an entry for it
	resent
	repeated
)

func (p *pending) message() Message {
	return Message{Kind: Kind(p.kind), From: ID(p.from), About: p.about, Data: p.data}
}

// background reports whether the event belongs to the load or the failure detector.
func (p *pending) background() bool {
	if p.flags&isTimer != 0 {
		return Timer(p.kind).background()
	}
	return Kind(p.kind) >= pollKind
}

// Events due together run by rank: resumed messages, messages, resumed timers, timers. A serial is added to each.
const (
	rankResumedMessage int64 = (iota - 1) << 60
	rankMessage
	rankResumedTimer
	rankTimer
)

// queue orders pending events. Messages due soon, which are nearly all events, go in a timing wheel at constant cost.
// Timers, and any message that the wheel would be slow for, go in a heap.
type queue struct {
	store []pending
	free  ref

	heap []heapEntry

	shift    uint8      // a bucket spans 1<<shift ticks
	summary  uint64     // a bit for each word of occupied that is not 0
	occupied [64]uint64 // a bit for each bucket
	buckets  [wheelSize]bucket
}

const (
	wheelSize = 64 * 64
	// wheelReach stops a word short of a full turn, so that the first bit of any word is its earliest bucket.
	wheelReach = wheelSize - 64
)

type bucket struct{ head, tail ref }

type heapEntry struct {
	due  Time
	rank int64
	ref  ref
}

func (a heapEntry) before(b heapEntry) bool {
	return a.due < b.due || a.due == b.due && a.rank < b.rank
}

// maxWalk is the most events that an insertion passes in a bucket before it takes the heap.
const maxWalk = 12

func newQueue() queue { return queue{store: make([]pending, 1, 64)} }

// unshare gives a copied queue memory of its own.
func (q *queue) unshare() { q.store, q.heap = slices.Clone(q.store), slices.Clone(q.heap) }

// span makes the wheel just long enough for the usual delays.
func (q *queue) span(longest Time) {
	for _, r := range slices.Collect(q.all()) {
		if p := &q.store[r]; p.flags&inHeap == 0 {
			q.remove(r)
			q.addRanked(r, rankMessage+p.serial)
		}
	}
	q.shift = uint8(bits.Len64(uint64(longest) / (wheelReach - 2)))
}

// allocate returns room for an event, which the caller fills in whole.
func (q *queue) allocate() (ref, *pending) {
	if q.free == 0 {
		q.free = ref(len(q.store))
		q.store = append(q.store, pending{})
	}
	r := q.free
	p := &q.store[r]
	q.free = ref(p.link)
	return r, p
}

// turn counts the buckets from time 0 to t.
func (q *queue) turn(t Time) uint64 { return uint64(t) >> (q.shift & 63) }

func (q *queue) release(r ref) { q.releaseAt(r, &q.store[r]) }

func (q *queue) releaseAt(r ref, p *pending) { p.link, q.free = int32(q.free), r }

// addIfAlone queues a message that was just sent, if it has a bucket to itself. That is the usual case, and this much
// is small enough to be inlined.
func (q *queue) addIfAlone(r ref, turn, turnNow uint64) bool {
	b := &q.buckets[turn%wheelSize]
	if b.head != 0 || turn-turnNow >= wheelReach {
		return false
	}
	*b = bucket{r, r}
	q.occupied[turn/64%64] |= 1 << (turn % 64)
	q.summary |= 1 << (turn / 64 % 64)
	return true
}

// addBehind queues a message that addIfAlone did not.
func (q *queue) addBehind(r ref, now Time) {
	p := &q.store[r]
	if turn := q.turn(p.due); turn-q.turn(now) < wheelReach {
		b := &q.buckets[turn%wheelSize]
		if tail := &q.store[b.tail]; tail.due <= p.due {
			tail.link, b.tail = int32(r), r
			return
		}
		next := (*int32)(&b.head)
		for range maxWalk {
			if q.store[*next].due > p.due {
				p.link, *next = *next, int32(r)
				return
			}
			next = &q.store[*next].link
		}
	}
	q.addRanked(r, rankMessage+p.serial)
}

// addRanked queues any event.
func (q *queue) addRanked(r ref, rank int64) {
	p := &q.store[r]
	p.flags |= inHeap
	q.heap = append(q.heap, heapEntry{})
	q.sift(len(q.heap)-1, heapEntry{p.due, rank, r})
}

// firstSlot returns the earliest bucket of a wheel that is not empty.
func (q *queue) firstSlot(now Time) uint64 {
	word := q.turn(now) / 64
	word = (word + uint64(bits.TrailingZeros64(bits.RotateLeft64(q.summary, -int(word))))) % 64
	return word*64 + uint64(bits.TrailingZeros64(q.occupied[word]))%64
}

// first returns the event that runs next.
func (q *queue) first(now Time) (r ref) {
	if q.summary != 0 {
		r = q.buckets[q.firstSlot(now)].head
	}
	if len(q.heap) > 0 && (r == 0 || q.heap[0].before(q.key(r))) {
		return q.heap[0].ref
	}
	return r
}

// take removes and returns the first event, if it is due before a limit.
func (q *queue) take(now, limit Time) ref {
	if q.summary != 0 {
		slot := q.firstSlot(now)
		r := q.buckets[slot].head
		if p := &q.store[r]; p.due < limit && (len(q.heap) == 0 || p.due < q.heap[0].due) {
			q.behead(slot, ref(p.link))
			return r
		}
	}
	r := q.first(now)
	if r == 0 || q.store[r].due >= limit {
		return 0
	}
	q.remove(r)
	return r
}

// behead makes next the first event of a bucket.
func (q *queue) behead(slot uint64, next ref) {
	q.buckets[slot%wheelSize].head = next
	if next == 0 {
		word := q.occupied[slot/64%64] &^ (1 << (slot % 64))
		q.occupied[slot/64%64] = word
		// The top bit of (word-1)&^word is set only for 0. A branch here would often be mispredicted.
		q.summary &^= (word - 1) &^ word >> 63 << (slot / 64 % 64)
	}
}

// remove takes an event out of the order, and leaves it in the store.
func (q *queue) remove(r ref) {
	p := &q.store[r]
	if p.flags&inHeap != 0 {
		p.flags &^= inHeap
		q.removeFromHeap(int(p.link))
		return
	}
	slot := q.turn(p.due) % wheelSize
	b := &q.buckets[slot]
	if b.head == r {
		q.behead(slot, ref(p.link))
		return
	}
	before := b.head
	for ref(q.store[before].link) != r {
		before = ref(q.store[before].link)
	}
	if q.store[before].link = p.link; b.tail == r {
		b.tail = before
	}
}

func (q *queue) removeFromHeap(i int) {
	last := q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	if i == len(q.heap) {
		return
	}
	for child := 2*i + 1; child < len(q.heap); child = 2*i + 1 {
		if child+1 < len(q.heap) && q.heap[child+1].before(q.heap[child]) {
			child++
		}
		if !q.heap[child].before(last) {
			break
		}
		q.place(i, q.heap[child])
		i = child
	}
	q.sift(i, last)
}

// sift puts an entry at position i of the heap, or as far above it as it belongs.
func (q *queue) sift(i int, entry heapEntry) {
	for ; i > 0 && entry.before(q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.place(i, q.heap[(i-1)/2])
	}
	q.place(i, entry)
}

func (q *queue) place(i int, entry heapEntry) {
	q.heap[i] = entry
	q.store[entry.ref].link = int32(i)
}

// key returns what a queued event is ordered by.
func (q *queue) key(r ref) heapEntry {
	p := &q.store[r]
	if p.flags&inHeap != 0 {
		return q.heap[p.link]
	}
	return heapEntry{p.due, rankMessage + p.serial, r}
}

// all yields every queued event, in no useful order.
func (q *queue) all() iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for i, word := range &q.occupied {
			for ; word != 0; word &= word - 1 {
				for r := q.buckets[i<<6+bits.TrailingZeros64(word)].head; r != 0; r = ref(q.store[r].link) {
					if !yield(r) {
						return
					}
				}
			}
		}
		for _, entry := range q.heap {
			if !yield(entry.ref) {
				return
			}
		}
	}
}
