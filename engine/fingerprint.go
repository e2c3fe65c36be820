package engine

import (
	"cmp"
	"reflect"
	"slices"

	"conclave/engine/plain"
)

// snapshot is a run's state without its times, clocks and counts.
type snapshot struct {
	sites    []*Site
	messages []snapshotMessage
}

type snapshotMessage struct {
	to       ID
	resource uint8
	message  Message
}

// fingerprint returns bytes that are equal when the run has come back to the same state, clocks aside. Of the
// requests' timestamps only their order counts.
func (s *Sim) fingerprint() []byte {
	var state snapshot
	for _, id := range s.ring {
		site := s.stations[id].Clone()
		site.Clock = 0
		for i := range site.Slots {
			clear(site.Slots[i].processes.arrivals)
		}
		state.sites = append(state.sites, site)
	}
	refs := s.messageRefs()
	slices.SortFunc(refs, func(a, b ref) int {
		p, q := &s.queue.store[a], &s.queue.store[b]
		order := cmp.Compare(p.serial, q.serial)
		if !s.Settings().fifo {
			order = cmp.Or(cmp.Compare(p.kind, q.kind), cmp.Compare(p.about, q.about), order)
		}
		return cmp.Or(cmp.Compare(p.from, q.from), cmp.Compare(p.to, q.to), order)
	})
	for _, r := range refs {
		p := &s.queue.store[r]
		state.messages = append(state.messages, snapshotMessage{ID(p.to), p.resource, p.message()})
	}

	var clocks []uint64
	requests := reflect.TypeFor[Request]()
	plain.EncodeMapped(nil, &state, requests, func(r uint64) uint64 {
		clocks = append(clocks, Request(r).Clock())
		return r
	})
	clocks = slices.Compact(slices.Sorted(slices.Values(append(clocks, 0))))
	return plain.EncodeMapped(nil, &state, requests, func(r uint64) uint64 {
		rank, _ := slices.BinarySearch(clocks, Request(r).Clock())
		return uint64(NewRequest(uint64(rank), Request(r).Node()))
	})
}
