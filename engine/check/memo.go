package check

// golden spreads consecutive numbers over the high bits of their product with it.
const golden = 0x9E3779B97F4A7C15

// memo is a table from words to values. Every step of the search reads a few, and a map takes three times as long.
type memo[V any] struct {
	entries []memoEntry[V]
	count   int
}

type memoEntry[V any] struct {
	key   uint64 // plus 1, so that 0 is a free entry
	value V
}

// get returns the value for a key, or nil. The pointer is good until the next put.
func (m *memo[V]) get(key uint64) *V {
	if m.count == 0 {
		return nil
	}
	if e := m.find(key + 1); e.key != 0 {
		return &e.value
	}
	return nil
}

func (m *memo[V]) find(key uint64) *memoEntry[V] {
	mask := uint64(len(m.entries) - 1)
	for i := (key ^ key>>29) * golden >> 32; ; i++ {
		if e := &m.entries[i&mask]; e.key == key || e.key == 0 {
			return e
		}
	}
}

// put adds a key that is not there yet.
func (m *memo[V]) put(key uint64, value V) *V {
	if m.count++; 2*m.count > len(m.entries) {
		old := m.entries
		m.entries = make([]memoEntry[V], max(16, 2*len(old)))
		for _, e := range old {
			if e.key != 0 {
				*m.find(e.key) = e
			}
		}
	}
	e := m.find(key + 1)
	*e = memoEntry[V]{key + 1, value}
	return &e.value
}

// numbering gives each distinct key the next number.
type numbering[K comparable] map[K]id

func (n numbering[K]) number(key K) (number id, fresh bool) {
	number, known := n[key]
	if !known {
		number = id(len(n))
		n[key] = number
	}
	return number, !known
}
