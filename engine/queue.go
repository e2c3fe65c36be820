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

	buckets  []bucket
	occupied []uint64 // a bit for each bucket
	shift    uint8    // a bucket spans 1<<shift ticks
	inWheel  int

	heap []heapEntry
}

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

func newQueue(nodes int) queue {
	size := 1 << bits.Len(uint(max(nodes*16, 256)-1))
	return queue{store: make([]pending, 1, 64), buckets: make([]bucket, size), occupied: make([]uint64, size/64)}
}

func (q *queue) clone() queue {
	c := *q
	c.store, c.heap = slices.Clone(q.store), slices.Clone(q.heap)
	c.buckets, c.occupied = slices.Clone(q.buckets), slices.Clone(q.occupied)
	return c
}

// span makes the wheel just long enough for the usual delays.
func (q *queue) span(longest Time) {
	for _, r := range slices.Collect(q.all()) {
		if p := &q.store[r]; p.flags&inHeap == 0 {
			q.remove(r)
			q.addRanked(r, rankMessage+p.serial)
		}
	}
	q.shift = uint8(bits.Len64(uint64(longest) / uint64(len(q.buckets)-2)))
}

// allocate returns room for an event, which the caller fills in whole.
func (q *queue) allocate() ref {
	r := q.free
	if r == 0 {
		q.store = append(q.store, pending{})
		return ref(len(q.store) - 1)
	}
	q.free = ref(q.store[r].link)
	return r
}

func (q *queue) release(r ref) { q.store[r].link, q.free = int32(q.free), r }

// addMessage queues a message that was just sent.
func (q *queue) addMessage(r ref, now Time) {
	p := &q.store[r]
	slot := int(p.due >> (q.shift & 63))
	if slot-int(now>>(q.shift&63)) >= len(q.buckets) {
		q.addRanked(r, rankMessage+p.serial)
		return
	}
	slot &= len(q.buckets) - 1
	b := &q.buckets[slot]
	p.link = 0
	switch {
	case b.head == 0:
		b.head, b.tail = r, r
		q.occupied[slot>>6] |= 1 << (slot & 63)
	case q.store[b.tail].due <= p.due:
		q.store[b.tail].link, b.tail = int32(r), r
	case !q.insertWithin(b, r):
		q.addRanked(r, rankMessage+p.serial)
		return
	}
	q.inWheel++
}

// insertWithin puts an event before the tail of a bucket, if its place is near the head.
func (q *queue) insertWithin(b *bucket, r ref) bool {
	p, next := &q.store[r], (*int32)(&b.head)
	for range maxWalk {
		if q.store[*next].due > p.due {
			p.link, *next = *next, int32(r)
			return true
		}
		next = &q.store[*next].link
	}
	return false
}

// addRanked queues any event.
func (q *queue) addRanked(r ref, rank int64) {
	p := &q.store[r]
	p.flags |= inHeap
	q.heap = append(q.heap, heapEntry{})
	q.sift(len(q.heap)-1, heapEntry{p.due, rank, r})
}

// first returns the event that runs next.
func (q *queue) first(now Time) ref {
	if q.inWheel == 0 {
		if len(q.heap) == 0 {
			return 0
		}
		return q.heap[0].ref
	}
	slot := int(now>>(q.shift&63)) & (len(q.buckets) - 1)
	i := slot >> 6
	word := q.occupied[i] >> (slot & 63) << (slot & 63)
	for word == 0 {
		i = (i + 1) & (len(q.occupied) - 1)
		word = q.occupied[i]
	}
	r := q.buckets[i<<6+bits.TrailingZeros64(word)].head
	if p := &q.store[r]; len(q.heap) > 0 && q.heap[0].before(heapEntry{due: p.due, rank: rankMessage + p.serial}) {
		return q.heap[0].ref
	}
	return r
}

// remove takes an event out of the order, and leaves it in the store.
func (q *queue) remove(r ref) {
	p := &q.store[r]
	if p.flags&inHeap != 0 {
		p.flags &^= inHeap
		q.removeFromHeap(int(p.link))
		return
	}
	q.inWheel--
	slot := int(p.due>>(q.shift&63)) & (len(q.buckets) - 1)
	b := &q.buckets[slot]
	if b.head == r {
		if b.head = ref(p.link); b.head == 0 {
			q.occupied[slot>>6] &^= 1 << (slot & 63)
		}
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
		for i, word := range q.occupied {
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
