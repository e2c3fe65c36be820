package engine

import "conclave/engine/plain"

// Site is the whole state of one node: plain data, with nothing about the network or the time in it but the moments
// at which its processes arrived.
type Site struct {
	ID      ID
	Down    bool
	Clock   uint64
	Slots   []Slot // one for each resource; an election has one
	Members Set

	// Elections only.
	State  State
	Leader ID

	wiped bool // its crash left nothing on stable storage
}

// Slot is one instance of the algorithm on a node.
type Slot struct {
	Node    Node
	Timers  uint16 // a bit for each Timer that runs, or that will run again after a restart
	Phase   Phase
	Request Request // the request that is out

	processes processQueue
}

// Phase is how far a node's request has come.
type Phase uint8

// The phases.
const (
	Idle Phase = iota
	Waiting
	Inside // also a crashed node that has yet to release
)

func (p Phase) String() string { return [...]string{"idle", "waiting", "inside"}[p] }

// State is a node's part in an election.
type State uint8

// Every election has the first two states. An algorithm numbers its own from FirstPhase.
const (
	Follower State = iota
	Leader
	FirstPhase
)

// StateName returns the name of an election state.
func (a *Algorithm) StateName(s State) string {
	if s < FirstPhase {
		return [...]string{"follower", "leader"}[s]
	}
	return a.Phases[s]
}

// Clone returns a copy that shares nothing with the site.
func (s *Site) Clone() *Site { return plain.Clone(s) }

// Encode appends bytes that are equal for two sites exactly when their states are.
func (s *Site) Encode(to []byte) []byte { return plain.Encode(to, s) }

// MapRequests passes every request that the site holds, NoRequest too, through a function, in place.
func (s *Site) MapRequests(through func(Request) Request) { plain.Replace(s, through) }

// Electing reports whether the node is alive and in an election state.
func (s *Site) Electing() bool { return !s.Down && s.State >= FirstPhase }

// Leads reports whether the node is alive and takes itself for the coordinator.
func (s *Site) Leads() bool { return !s.Down && s.State == Leader }

// Inside reports whether one of the node's processes is in a resource's critical section.
func (s *Site) Inside(resource int) bool { return !s.Down && s.Slots[resource].Phase == Inside }

// Unserved returns how many of the node's processes have yet to enter a resource's critical section.
func (s *Site) Unserved(resource int) int { return len(s.Slots[resource].processes.arrivals) }

// Runs reports whether a timer is running.
func (s *Site) Runs(resource int, t Timer) bool {
	return !s.Down && s.Slots[resource].Timers&(1<<t) != 0
}
