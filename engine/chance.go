package engine

import (
	"math/bits"
)

// stream is one source of chance. Each has its own, so that two algorithms meet the same arrivals and crashes. All
// draws use whole numbers only: floating point functions differ between processors.
// The generator is wyrand, which is cheap enough to be inlined where a message is sent.
type stream uint64

func (s *stream) next() uint64 {
	*s += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*s), uint64(*s)^0xe7037ed1a0b428db)
	return high ^ low
}

// The purposes that tell a run's streams apart.
const (
	forDelays = iota
	forLosses
	forLoad
	forFaults
	forPolls
)

func newStream(seed uint64, purpose int, node ID) stream {
	spread := stream(seed)
	spread = stream(spread.next() + (uint64(purpose)<<32 | uint64(uint32(node))))
	return stream(spread.next())
}

// below returns a number from 0 up to but not including limit.
func (s *stream) below(limit int64) int64 {
	scaled, _ := bits.Mul64(s.next(), uint64(limit))
	return int64(scaled)
}

func (s *stream) happens(chance float64) bool { return float64(s.next()>>11) < chance*(1<<53) }

// exponential uses von Neumann's method: a draw that starts a falling run of odd length is the fraction, and each
// that does not adds one mean.
func (s *stream) exponential(mean Time) Time {
	for whole := Time(0); ; whole += mean {
		first, odd := s.next(), true
		for last, next := first, s.next(); next < last; last, next = next, s.next() {
			odd = !odd
		}
		if odd {
			fraction, low := bits.Mul64(first, uint64(mean))
			return whole + Time(fraction+low>>63)
		}
	}
}

func (s *stream) uniform(low, high Time) Time { return low + Time(s.below(int64(high-low)+1)) }
