package check

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	blockBits = 8
	blockSize = 1 << blockBits
	// maxSlots keeps a state's number within a slot.
	maxSlots = 1 << 31
)

// block holds the keys of some states of one depth. One worker fills it.
type block struct {
	keys   []uint64
	asleep *[blockSize]uint64 // a columnSet for each state, until it has been expanded
	count  int
	number uint32
	depth  int
	judged bool // it holds copies of states that only remain to be expanded
}

func (b *block) key(i, words int) []uint64 { return b.keys[i*words : (i+1)*words] }

// store is a set of whole keys, which many workers add to at once. It grows only while they rest.
type store struct {
	words int
	// A slot holds a state's number plus 1, under as many bits of its hash as fit.
	slots      []uint32
	numberMask uint32
	directory  []*block

	full atomic.Bool // the workers must rest before long

	mu          sync.Mutex
	indexed     []*block // those that the slots cover
	room        int      // how many more blocks may be taken before the store is full
	numbered    int
	spare       []*block
	spareAsleep []*[blockSize]uint64
}

// take returns an empty block.
func (s *store) take(depth int, indexed bool) *block {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := reuse(&s.spare)
	if b.keys == nil {
		b.keys, b.number = make([]uint64, blockSize*s.words), uint32(s.numbered)
		s.directory[b.number] = b
		s.numbered++
	}
	b.asleep, b.count, b.depth, b.judged = reuse(&s.spareAsleep), 0, depth, !indexed
	if indexed {
		s.indexed = append(s.indexed, b)
	}
	if s.room--; s.room <= 0 {
		s.full.Store(true)
	}
	return b
}

func reuse[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	item := (*spare)[last]
	*spare = (*spare)[:last]
	return item
}

// retire takes back what an expanded block no longer needs: all of it, unless its keys are kept.
func (s *store) retire(b *block, keep bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spareAsleep, b.asleep = append(s.spareAsleep, b.asleep), nil
	if !keep {
		s.spare = append(s.spare, b)
	}
}

// widen gives every key more words, which changes no hash.
func (s *store) widen(words int) {
	for _, b := range s.directory[:s.numbered] {
		wider := make([]uint64, blockSize*words)
		for i := range b.count {
			copy(wider[i*words:], b.key(i, s.words))
		}
		b.keys = wider
	}
	s.words = words
}

// slotsFor returns how many slots keep look-ups short among the states of some blocks.
func slotsFor(blocks int) int { return blocks * blockSize * 4 / 3 }

// reindex makes room for a number of blocks beyond those indexed, and for some that overshoot.
func (s *store) reindex(room, overshoot int) {
	n := slotsFor(len(s.indexed) + room + overshoot)
	if n > cap(s.slots) {
		s.slots = make([]uint32, n)
		preferHugePages(s.slots)
	} else {
		s.slots = s.slots[:n]
		clear(s.slots)
	}
	s.directory = slices.Grow(s.directory[:s.numbered], room+overshoot)[:s.numbered+room+overshoot]
	s.numberMask = 1<<bits.Len(uint(len(s.directory)*blockSize)) - 1
	s.room = room
	s.full.Store(false)

	var hashes [blockSize]uint64
	for _, b := range s.indexed {
		for i := range b.count {
			hashes[i] = hash(b.key(i, s.words))
		}
		s.prefetch(hashes[:b.count])
		for i, h := range hashes[:b.count] {
			at := s.home(h)
			for s.slots[at] != 0 {
				at = s.next(at)
			}
			s.slots[at] = s.slot(h, b, i)
		}
	}
}

// hash ignores zero words at the end of a key.
func hash(key []uint64) (h uint64) {
	for _, word := range slices.Backward(key) {
		high, low := bits.Mul64(h^word, golden)
		h = high ^ low
	}
	return h * golden
}

func (s *store) home(h uint64) int { return int(h >> 32 * uint64(len(s.slots)) >> 32) }

func (s *store) next(at int) int {
	if at++; at == len(s.slots) {
		return 0
	}
	return at
}

func (s *store) slot(h uint64, b *block, i int) uint32 {
	return uint32(h)&^s.numberMask | (b.number<<blockBits + uint32(i) + 1)
}

// prefetch reads the slots of many hashes, so that their cache misses overlap.
func (s *store) prefetch(hashes []uint64) {
	for _, h := range hashes {
		atomic.LoadUint32(&s.slots[s.home(h)])
	}
}

// add puts a key in a block that has room, unless the store has it already; then it returns the block that does. A
// state that is reached twice at one depth keeps asleep only what both ways let sleep.
func (s *store) add(key []uint64, h uint64, asleep columnSet, to *block) (holder *block) {
	for at := s.home(h); ; at = s.next(at) {
		slot := atomic.LoadUint32(&s.slots[at])
		if slot == 0 {
			for i, word := range key {
				to.keys[to.count*len(key)+i] = word
			}
			to.asleep[to.count] = uint64(asleep)
			if atomic.CompareAndSwapUint32(&s.slots[at], 0, s.slot(h, to, to.count)) {
				to.count++
				return nil
			}
			slot = atomic.LoadUint32(&s.slots[at])
		}
		if (slot^uint32(h))&^s.numberMask != 0 {
			continue
		}
		number := slot&s.numberMask - 1
		b, i := s.directory[number>>blockBits], int(number%blockSize)
		if slices.Equal(key, b.key(i, len(key))) {
			if b.depth == to.depth {
				atomic.AndUint64(&b.asleep[i], uint64(asleep))
			}
			return b
		}
	}
}
