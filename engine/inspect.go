package engine

import (
	"cmp"
	"maps"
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

// messageRefs returns the messages in flight in their order of arrival, then those that wait at paused nodes.
func (s *Sim) messageRefs() []ref {
	refs := slices.Collect(s.queue.all())
	slices.SortFunc(refs, func(a, b ref) int {
		p, q := s.queue.key(a), s.queue.key(b)
		return cmp.Or(cmp.Compare(p.due, q.due), cmp.Compare(p.rank, q.rank), cmp.Compare(a, b))
	})
	for _, id := range s.ring {
		refs = append(refs, s.stations[id].parked...)
	}
	return slices.DeleteFunc(refs, func(r ref) bool { return s.queue.store[r].flags&isTimer != 0 })
}

// InFlight returns the first messages, up to a limit, in their order of arrival, and how many there are in all. After
// those on their way come those that wait at a paused node or behind a gap.
func (s *Sim) InFlight(limit int) (flights []Flight, total int) {
	add := func(p pending) {
		if total++; total <= limit {
			flights = append(flights, s.flight(&p))
		}
	}
	for _, r := range s.messageRefs() {
		add(s.queue.store[r])
	}
	for e := range s.backlogEntries() {
		if p := e.message; e.heldBack {
			p.flags |= arrived
			add(p)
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
