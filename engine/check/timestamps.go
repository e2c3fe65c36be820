package check

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"conclave/engine"
)

var errEndlessClocks = errors.New("requests cannot go on for ever")

// misdeclared ends a search, by a panic, when a handler depends on more of the timestamps than the search keeps.
type misdeclared struct{ where string }

// searchWarily searches with the savings that Algorithm.Timestamps allows, and again with fewer if it proves untrue.
func searchWarily(sim *engine.Sim, meter *meter, o Options) (*path, error) {
	for o.timestamps = sim.Setup().Algorithm.Timestamps; ; o.timestamps-- {
		found, doubt, err := searchUnlessMisdeclared(sim, meter, o)
		if doubt == nil {
			return found, err
		}
		if o.Bounds.Requests == engine.Forever {
			return nil, fmt.Errorf("%w in %s: its Timestamps is IgnoresClocks, but what %s depends on them",
				errEndlessClocks, sim.Setup().Algorithm.FullName(), doubt.where)
		}
		meter.Progress = Progress{}
	}
}

func searchUnlessMisdeclared(sim *engine.Sim, meter *meter, o Options) (found *path, doubt *misdeclared, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *misdeclared:
			doubt = cause
		default:
			panic(cause)
		}
	}()
	found, err = search(sim, meter, o)
	return found, nil, err
}

// renaming gives requests other timestamps.
type renaming func(engine.Request) engine.Request

// trials remembers a node's steps with other timestamps, many of which are the same.
type trials struct {
	shapes map[renamedShape]id
	steps  map[trialKey]trial
}

type renamedShape struct {
	shape    id
	requests string // what its requests become
}

type trialKey struct {
	shape     id
	clock     uint64
	input     inputKey
	nextAlive int32
}

// trial is what a step does, clocks aside.
type trial struct {
	shape   id
	letters []engine.Letter
}

// testTimestamps runs a step again with other timestamps that the model takes for the same. The engine can refuse a
// handler the clock, but a request is a plain number that it may read or compare as it likes.
func (m *model) testTimestamps(n *node, key stepKey, did trial) {
	before, in := n.locals[key.local], &m.inputs[key.input]
	if m.timestamps != engine.IgnoresClocks && !m.ordered && (!m.renumbers || !before.timeless) {
		return // the timestamps are the real ones
	}
	own := n.shapes[did.shape].site.Slots[in.resource].Request
	requests := withRequest(withRequest(slices.Clone(n.shapes[before.shape].requests), in.message.About), own)
	alike := func(rename, ofStep, ofTrial renaming) bool {
		tried, fine := m.tryRenamed(n, key, own, rename)
		return fine && m.renamed(n, did.shape, ofStep) == m.renamed(n, tried.shape, ofTrial) &&
			slices.EqualFunc(did.letters, tried.letters, func(a, b engine.Letter) bool {
				a.Stamp, a.Message.About = 0, ofStep(a.Message.About)
				b.Stamp, b.Message.About = 0, ofTrial(b.Message.About)
				return sameLetter(a, b)
			})
	}
	apart, tied := spreadOut(requests), drawTogether(requests)
	switch {
	case len(requests) == 0:
	case m.timestamps == engine.ReadsRequests && alike(apart, apart, unchanged) && alike(tied, tied, unchanged):
	case m.timestamps == engine.IgnoresClocks && alike(counting(1), timeless, timeless) && alike(counting(-1), timeless, timeless):
	default:
		panic(&misdeclared{fmt.Sprintf("%v does %s", n.id, m.inWords(in))})
	}
}

// tryRenamed returns what a step does with its requests renamed, or false if its handler then fails. The step may make
// the node's own request.
func (m *model) tryRenamed(n *node, key stepKey, own engine.Request, rename renaming) (tried trial, fine bool) {
	defer func() { _ = recover() }()
	before, in := n.locals[key.local], m.inputs[key.input]
	in.stamp, in.message.About = 0, rename(in.message.About)
	k := trialKey{shape: m.renamed(n, before.shape, rename), input: in.key(), nextAlive: key.nextAlive}
	if !in.isMessage() {
		k.clock = before.clock + rename(own).Clock() - own.Clock()
	}
	if tried, fine = n.trials.steps[k]; !fine {
		site := n.shapes[k.shape].site.Clone()
		site.Clock = k.clock
		letters := m.handle(site, &in, key.nextAlive).letters
		tried = trial{m.shape(n, site), letters}
		n.trials.steps[k] = tried
	}
	return tried, true
}

// renamed returns a shape with its requests renamed.
func (m *model) renamed(n *node, shape id, rename renaming) id {
	var requests []byte
	changes := false
	for _, r := range n.shapes[shape].requests {
		to := rename(r)
		requests, changes = binary.AppendUvarint(requests, uint64(to)), changes || to != r
	}
	if !changes {
		return shape
	}
	key := renamedShape{shape, string(requests)}
	if _, known := n.trials.shapes[key]; !known {
		site := n.shapes[shape].site.Clone()
		site.MapRequests(rename)
		n.trials.shapes[key] = m.shape(n, site)
	}
	return n.trials.shapes[key]
}

// farClock is later than any timestamp of a check.
const farClock = 1 << 20

func unchanged(r engine.Request) engine.Request { return r }

func timeless(r engine.Request) engine.Request { return engine.NewRequest(min(r.Clock(), 1), r.Node()) }

// counting gives each mention of a request its own timestamp, in rising or in falling order.
func counting(by int) renaming {
	clock := farClock
	return func(r engine.Request) engine.Request {
		if r.Clock() == 0 {
			return r
		}
		clock += by
		return engine.NewRequest(uint64(clock), r.Node())
	}
}

// spreadOut keeps the order of some sorted requests, with wide gaps between their timestamps.
func spreadOut(requests []engine.Request) renaming {
	return retimed(requests, func(int) uint64 { return farClock + 1 })
}

// drawTogether keeps the order of some sorted requests, with equal timestamps wherever the ids can break the tie.
func drawTogether(requests []engine.Request) renaming {
	return retimed(requests, func(i int) uint64 {
		if i > 0 && requests[i-1].Node() < requests[i].Node() {
			return 0
		}
		return 1
	})
}

func retimed(requests []engine.Request, gapBefore func(i int) uint64) renaming {
	return func(r engine.Request) engine.Request {
		place, known := slices.BinarySearch(requests, r)
		if !known {
			return r
		}
		clock := uint64(0)
		for i := range place + 1 {
			clock += gapBefore(i)
		}
		return engine.NewRequest(clock, r.Node())
	}
}
