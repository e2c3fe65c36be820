package engine

import (
	"math/bits"
	"math/rand/v2"
)

// stream is one source of chance. Each has its own, so that two algorithms meet the same arrivals and crashes. All
// draws use whole numbers only: floating point functions differ between processors.
type stream struct{ source rand.PCG }

// The purposes that tell a run's streams apart.
const (
	forDelays = iota
	forLosses
	forLoad
	forFaults
	forPolls
)

func newStream(seed uint64, purpose int, node ID) stream {
	// Near seeds give near states, so a first generator spreads them.
	spread := rand.NewPCG(seed, uint64(purpose)<<32|uint64(uint32(node)))
	spread.Uint64()
	return stream{*rand.NewPCG(spread.Uint64(), spread.Uint64())}
}

// below returns a number from 0 up to but not including limit.
func (s *stream) below(limit int64) int64 {
	scaled, _ := bits.Mul64(s.source.Uint64(), uint64(limit))
	return int64(scaled)
}

func (s *stream) happens(chance float64) bool { return float64(s.source.Uint64()>>11) < chance*(1<<53) }

// exponential uses von Neumann's method: a draw that starts a falling run of odd length is the fraction, and each
// that does not adds one mean.
func (s *stream) exponential(mean Time) Time {
	for whole := Time(0); ; whole += mean {
		first, odd := s.source.Uint64(), true
		for last, next := first, s.source.Uint64(); next < last; last, next = next, s.source.Uint64() {
			odd = !odd
		}
		if odd {
			fraction, low := bits.Mul64(first, uint64(mean))
			return whole + Time(fraction+low>>63)
		}
	}
}

func (s *stream) delay(model *Delay) Time {
	switch {
	case model.High > model.Low:
		return model.Low + Time(s.below(int64(model.High-model.Low)+1))
	case model.Mean > 0:
		return s.exponential(model.Mean)
	default:
		return model.Low
	}
}
