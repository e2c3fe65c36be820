package engine

import (
	"cmp"
	"math"
	"slices"

	"conclave/engine/plain"
)

// Letter is one of the algorithm's messages that a handler may still get.
type Letter struct {
	Serial   int64
	To       ID
	Message  Message
	Resource int
	Stamp    uint64
	Missing  bool // it was lost, and the recovery layer has yet to send it again
}

// Unhandled returns the messages that are in flight, wait at their receiver or are owed by the recovery layer, oldest
// first. With the layer each appears once; without it, each copy does.
func (s *Sim) Unhandled() []Letter {
	var letters []Letter
	add := func(p *pending, missing bool) {
		letters = append(letters, Letter{p.serial, ID(p.to), p.message(), int(p.resource), p.stamp, missing})
	}
	messages, _ := s.messageRefs(math.MaxInt)
	for _, r := range messages {
		if p := &s.queue.store[r]; !p.background() && p.flags&tracked == 0 {
			add(p, false)
		}
	}
	for e := range s.backlogEntries() {
		add(&e.message, e.isMissing())
	}
	slices.SortStableFunc(letters, func(a, b Letter) int { return cmp.Compare(a.Serial, b.Serial) })
	return letters
}

// snapshot is a run's state without its times, clocks and counts.
type snapshot struct {
	sites   []*Site
	letters []Letter
}

// fingerprint returns bytes that are equal when the run has come back to the same state, clocks aside. Of the
// requests' timestamps only their order counts.
func (s *Sim) fingerprint() []byte {
	state := &snapshot{letters: s.Unhandled()}
	for _, id := range s.ring {
		state.sites = append(state.sites, s.Site(id))
	}
	state = plain.Clone(state)
	for _, site := range state.sites {
		site.Clock = 0
		for i := range site.Slots {
			clear(site.Slots[i].processes.arrivals)
		}
	}
	state.rankRequests(s.setup.Algorithm.Timestamps != IgnoresClocks)
	for i := range state.letters {
		state.letters[i].Serial, state.letters[i].Stamp = 0, 0
	}
	slices.SortStableFunc(state.letters, func(a, b Letter) int {
		byLink := cmp.Or(cmp.Compare(a.Message.From, b.Message.From), cmp.Compare(a.To, b.To))
		if byLink != 0 || s.Settings().fifo {
			return byLink
		}
		return slices.Compare(plain.Encode(nil, &a), plain.Encode(nil, &b))
	})
	return plain.Encode(nil, state)
}

// rankRequests replaces each timestamp with its rank, or with 1 if their order does not matter.
func (state *snapshot) rankRequests(ordered bool) {
	clocks := []uint64{0}
	if ordered {
		plain.Replace(state, func(r Request) Request {
			clocks = append(clocks, r.Clock())
			return r
		})
		clocks = slices.Compact(slices.Sorted(slices.Values(clocks)))
	}
	plain.Replace(state, func(r Request) Request {
		rank, _ := slices.BinarySearch(clocks, r.Clock())
		return NewRequest(uint64(rank), r.Node())
	})
}
