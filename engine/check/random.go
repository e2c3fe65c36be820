package check

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"conclave/engine"
)

var errSampled = errors.New("no random run failed, which proves nothing about the others")

// sampleMemory is how many bytes a sampling model may take before a fresh one replaces it.
const sampleMemory = 128 << 20

// sample plays random runs until one violates a property, and shrinks that.
func sample(sim *engine.Sim, meter *meter, o Options) (*path, error) {
	runs := newSampler(sim, o, meter)
	runs.tally = &meter.Progress
	found, err := runs.next(o.Random)
	if found == nil {
		return nil, cmp.Or(err, errSampled)
	}
	return runs.shrink(found), nil
}

// sampler plays the random runs that a setup's seed decides.
type sampler struct {
	walker
	sim     *engine.Sim
	options Options
	tally   *Progress
}

func newSampler(sim *engine.Sim, o Options, meter *meter) *sampler {
	return &sampler{walker: walker{meter: meter}, sim: sim, options: o, tally: &Progress{}}
}

// next returns the next run that violates a property, or nil once a number of runs have been played in all.
func (s *sampler) next(runs int) (found *path, err error) {
	for found == nil && s.tally.Runs < runs {
		if s.model == nil || s.size() > min(sampleMemory, s.meter.limit/4) {
			m, start := newModel(s.sim, s.options)
			s.walker = walker{cursor: cursor{model: m}, start: start, meter: s.meter, cleared: map[uint64]bool{}}
		}
		if found, err = s.walk(newDice(s.setup.Seed, s.tally.Runs, len(s.nodes)).choose); err != nil {
			return nil, err
		}
		steps := int64(len(s.taken))
		s.tally.Runs, s.tally.States, s.tally.Transitions = s.tally.Runs+1, s.tally.States+steps+1, s.tally.Transitions+steps
	}
	return found, nil
}

// size estimates the bytes that the model holds.
func (m *model) size() (bytes int64) {
	for i := range m.nodes {
		bytes += int64(600*len(m.nodes[i].shapes) + 300*m.nodes[i].steps.count)
	}
	return bytes
}

// dice choose the moves of one run. Each run has its own slow and fast sources, because even chances seldom let one
// message wait for long.
type dice struct {
	*rand.Rand
	salt      uint64
	spread    uint64  // the fastest source is up to 2 to this power times as fast as the slowest
	eagerness float64 // of requests
	rashness  float64 // of faults
	weights   []float64
}

func newDice(seed uint64, run, nodes int) *dice {
	r := rand.New(rand.NewPCG(seed, uint64(run)))
	return &dice{
		Rand: r, salt: r.Uint64(), spread: 3 * r.Uint64N(4),
		eagerness: float64(int(1)<<r.IntN(6)) / 4, rashness: 1 / float64(nodes<<r.IntN(6)),
	}
}

func (d *dice) choose(c *cursor) (mv move, more bool) {
	if len(c.moves) == 0 {
		return move{}, false
	}
	total := 0.0
	d.weights = d.weights[:0]
	for _, mv := range c.moves {
		total += d.weight(c, mv)
		d.weights = append(d.weights, total)
	}
	i, _ := slices.BinarySearch(d.weights, d.Float64()*total)
	return c.moves[i], true
}

// weight returns a power of 2, or one times rashness, so that sums round alike on every machine.
func (d *dice) weight(c *cursor, mv move) float64 {
	speed := 1 / float64(int(1)<<(mix(d.salt, uint64(mv.source))>>32%(d.spread+1)))
	switch {
	case mv.kind > timedOut:
		return float64(speed * d.rashness)
	case c.isOptional(mv):
		return float64(speed * d.eagerness)
	default:
		return speed
	}
}

// isOptional reports whether a move comes from outside, so that a run need never make it.
func (m *model) isOptional(mv move) bool {
	verb := m.inputs[mv.input].verb
	return mv.kind > timedOut || verb == engine.DoRequest || verb == engine.DoElect
}
