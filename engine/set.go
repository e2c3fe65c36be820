package engine

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is a set of nodes. The zero value is empty. Like a slice, a copy shares memory with its source: use Clone to
// keep one.
type Set struct {
	low  uint64   // ids below 64, so that a class-sized set needs no allocation
	high []uint64 // the rest, with no zero word at the end, so that equal sets look the same
}

// SetOf returns the set of the given nodes.
func SetOf(ids ...ID) Set {
	var s Set
	for _, id := range ids {
		s.Add(id)
	}
	return s
}

// Has reports whether id is in the set.
func (s Set) Has(id ID) bool { return id >= 0 && s.word(int(id>>6))&(1<<(id&63)) != 0 }

// Add puts id in the set.
func (s *Set) Add(id ID) {
	if id < 64 {
		s.low |= 1 << id
		return
	}
	s.addWord(int(id>>6), 1<<(id&63))
}

// AddAll puts every node of other in the set.
func (s *Set) AddAll(other Set) {
	s.low |= other.low
	for i, word := range other.high {
		s.addWord(i+1, word)
	}
}

// Remove takes id out of the set.
func (s *Set) Remove(id ID) {
	if id < 64 {
		s.low &^= 1 << uint32(id)
	} else if i := int(id>>6) - 1; i < len(s.high) {
		s.high[i] &^= 1 << (id & 63)
		s.trim()
	}
}

// Clear empties the set and keeps its memory.
func (s *Set) Clear() { s.low, s.high = 0, s.high[:0] }

// Empty reports whether the set has no node.
func (s Set) Empty() bool { return s.low == 0 && len(s.high) == 0 }

// Len returns the number of nodes in the set.
func (s Set) Len() int {
	n := bits.OnesCount64(s.low)
	for _, word := range s.high {
		n += bits.OnesCount64(word)
	}
	return n
}

// Rank returns how many nodes of the set are lower than id.
func (s Set) Rank(id ID) (n int) {
	for i := range len(s.high) + 1 {
		n += bits.OnesCount64(s.word(i) & bitsBelow(id, i))
	}
	return n
}

// CountAbove returns how many nodes of the set are higher than id.
func (s Set) CountAbove(id ID) int { return s.Len() - s.Rank(id+1) }

// Max returns the highest id in the set, or Nobody.
func (s Set) Max() ID { return ID(len(s.high)*64 + bits.Len64(s.word(len(s.high))) - 1) }

// All yields the nodes in ascending order.
func (s Set) All() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for i := range len(s.high) + 1 {
			for word := s.word(i); word != 0; word &= word - 1 {
				if !yield(ID(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// IDs returns the nodes in ascending order.
func (s Set) IDs() []ID { return slices.AppendSeq(make([]ID, 0, s.Len()), s.All()) }

// Clone returns a set that shares no memory with s.
func (s Set) Clone() Set { return Set{s.low, slices.Clone(s.high)} }

// Minus returns the nodes of s that are not in other.
func (s Set) Minus(other Set) Set { return s.masked(func(i int) uint64 { return ^other.word(i) }) }

// Shared returns the nodes that are in both sets.
func (s Set) Shared(other Set) Set { return s.masked(other.word) }

// Above returns the nodes of s that are higher than id.
func (s Set) Above(id ID) Set { return s.masked(func(i int) uint64 { return ^bitsBelow(id+1, i) }) }

// Below returns the nodes of s that are lower than id.
func (s Set) Below(id ID) Set { return s.masked(func(i int) uint64 { return bitsBelow(id, i) }) }

func (s Set) String() string { return InWords(s.IDs()) }

func (s Set) word(i int) uint64 {
	if i == 0 {
		return s.low
	}
	if i <= len(s.high) {
		return s.high[i-1]
	}
	return 0
}

func (s *Set) addWord(i int, word uint64) {
	for len(s.high) < i {
		s.high = append(s.high, 0)
	}
	s.high[i-1] |= word
}

func (s *Set) trim() {
	for len(s.high) > 0 && s.high[len(s.high)-1] == 0 {
		s.high = s.high[:len(s.high)-1]
	}
}

func (s Set) masked(mask func(word int) uint64) Set {
	result := s.Clone()
	result.low &= mask(0)
	for i := range result.high {
		result.high[i] &= mask(i + 1)
	}
	result.trim()
	return result
}

// bitsBelow returns the bits of one word that stand for ids below id.
func bitsBelow(id ID, word int) uint64 { return 1<<max(int(id)-word*64, 0) - 1 }
