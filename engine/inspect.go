package engine

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// DownState is the main state of a crashed node, in every algorithm's chart.
const DownState = "down"

// NodeView is all that there is to see of one node.
type NodeView struct {
	ID     ID
	State  string // down, an election state, or the phase of its furthest request
	Down   bool
	Paused bool
	Side   int  // of the partition; 0 if there is none, or the node is on no named side
	Slowed Time // extra delay
	Clock  uint64

	Leader  ID
	Members Set

	Slots  []SlotView // one for each resource
	Timers []TimerView

	Undelivered []Flight // its messages that were lost, and that the recovery layer still owes
}

// SlotView is one instance of the algorithm on a node.
type SlotView struct {
	View
	Resource Resource
	States   []string // the current state of each region of the chart, the main one first
	Phase    Phase
	Request  Request

	// The arrival times of the processes that have yet to enter.
	Out     []Time   // those that share the request that is out
	Ready   [][]Time // the groups that wait for their turn
	Forming []Time   // the group that waits for more
}

// TimerView is a running timer.
type TimerView struct {
	Name       string
	Resource   int
	Since, Due Time
	Background bool // part of the load or the failure detector
}

// Node returns a view of one node, which later steps do not change.
func (s *Sim) Node(id ID) NodeView {
	st := s.stations[id]
	v := NodeView{
		ID: id, Down: st.Down, Paused: st.paused, Side: st.side, Slowed: st.extra, Clock: st.Clock,
		Leader: st.Leader, Members: st.Members.Clone(),
	}
	furthest := 0
	for resource := range st.Slots {
		v.Slots = append(v.Slots, s.slotView(st, resource))
		if st.Slots[resource].Phase > st.Slots[furthest].Phase {
			furthest = resource
		}
		for t, r := range st.timers[resource].running {
			if p := &s.queue.store[r]; r != 0 {
				v.Timers = append(v.Timers, TimerView{s.setup.Algorithm.TimerName(Timer(t)), resource, p.since, p.due, p.background()})
			}
		}
	}
	v.State = v.Slots[furthest].States[0]
	slices.SortStableFunc(v.Timers, func(a, b TimerView) int { return cmp.Compare(a.Due, b.Due) })
	for _, link := range st.backlog {
		for _, e := range link.entries {
			if e.isMissing() {
				v.Undelivered = append(v.Undelivered, s.flight(&e.message))
			}
		}
	}
	return v
}

func (s *Sim) slotView(st *station, resource int) SlotView {
	slot, view := &st.Slots[resource], s.host.Describe(&st.Site, resource)
	v := SlotView{
		View: view.detached(), Resource: s.setup.Resources[resource], Phase: slot.Phase, Request: slot.Request,
		States: s.statesOf(st, resource, view),
	}
	rest := slices.Clone(slot.processes.arrivals)
	v.Out, rest = rest[:slot.processes.out], rest[slot.processes.out:]
	for _, size := range slot.processes.ready {
		v.Ready, rest = append(v.Ready, rest[:size]), rest[size:]
	}
	v.Forming = rest
	return v
}

func (s *Sim) states(st *station, resource int) []string {
	return s.statesOf(st, resource, s.host.Describe(&st.Site, resource))
}

func (s *Sim) statesOf(st *station, resource int, view *View) []string {
	main := st.Slots[resource].Phase.String()
	if st.Down {
		main = DownState
	} else if s.host.family == Election {
		main = s.setup.Algorithm.StateName(st.State)
	}
	return append([]string{main}, view.Regions...)
}

// firstMessages returns up to some of the queued messages in their order of arrival, and how many are queued. It sorts
// only those that can still be among the first.
func (q *queue) firstMessages(limit int) (first []heapEntry, total int) {
	cutOff := heapEntry{due: math.MaxInt64}
	trim := func() {
		slices.SortFunc(first, func(a, b heapEntry) int {
			return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.rank, b.rank), cmp.Compare(a.ref, b.ref))
		})
		if len(first) > limit {
			first, cutOff = first[:limit], first[limit]
		}
	}
	for r := range q.all() {
		if q.store[r].flags&isTimer != 0 {
			continue
		}
		total++
		if key := q.key(r); !cutOff.before(key) {
			if first = append(first, key); len(first)/2 > limit {
				trim()
			}
		}
	}
	trim()
	return first, total
}

// messageRefs returns up to some of the messages in flight in their order of arrival, then those that wait at paused
// nodes, and how many there are in all.
func (s *Sim) messageRefs(limit int) (refs []ref, total int) {
	first, total := s.queue.firstMessages(limit)
	for _, entry := range first {
		refs = append(refs, entry.ref)
	}
	for _, id := range s.ring {
		for _, r := range s.stations[id].parked {
			if s.queue.store[r].flags&isTimer != 0 {
				continue
			}
			if total++; total <= limit {
				refs = append(refs, r)
			}
		}
	}
	return refs, total
}

// InFlight returns the first messages, up to a limit, in their order of arrival, and how many there are in all. After
// those on their way come those that wait at a paused node or behind a gap.
func (s *Sim) InFlight(limit int) (flights []Flight, total int) {
	refs, total := s.messageRefs(limit)
	for _, r := range refs {
		flights = append(flights, s.flight(&s.queue.store[r]))
	}
	for e := range s.backlogEntries() {
		if !e.heldBack {
			continue
		}
		if total++; total <= limit {
			p := e.message
			p.flags |= arrived
			flights = append(flights, s.flight(&p))
		}
	}
	return flights, total
}

// SlowLinks returns the extra delay of each link that has one.
func (s *Sim) SlowLinks() map[Link]Time { return maps.Clone(s.network.links) }

// Partitioned reports whether the network is split.
func (s *Sim) Partitioned() bool { return s.network.partitioned }

// ElectionOpen reports whether an election is under way.
func (s *Sim) ElectionOpen() bool { return s.election.open }
