package engine

import (
	"context"
	"maps"
	"slices"
)

// Sim is one run: a setup, played one step at a time. A step is one action of the script or one event. The same setup
// always gives the same steps.
type Sim struct {
	setup *Setup
	host  Host

	now     Time
	steps   int
	events  int
	horizon Time // events due before it run ahead of the script's next action
	script  scriptState

	stations []*station // by id
	ring     []ID
	current  *station // whose handler is running
	queue    queue
	serial   int64
	network  network

	ledger   ledger
	watch    watch
	election electionWatch
	doing    activity
	seen     *Event // the record of the step being observed, or nil
	stopped  Ending
	err      error
}

// station is a node with what the simulation keeps about it.
type station struct {
	Site
	index  int
	paused bool
	side   int
	extra  Time // added to the delay of its messages

	timers  []slotTimers
	parked  []ref     // what came while it was paused
	backlog []backlog // its messages that the recovery layer is looking after, by receiver
	entries []int     // for each resource, the position of the open entry in the detailed list

	lastEntry int64 // how many entries the run had seen when it last entered

	load, faults, polls stream
}

type slotTimers struct {
	running [timerCount]ref
	lengths [MaxTimers]Time
}

// NewSim returns a run before its first step. If a node's Start fails, the run is over and Err says why.
func NewSim(setup *Setup) (s *Sim) {
	s = &Sim{setup: setup, queue: newQueue(len(setup.Nodes)), network: newNetwork(setup.Seed), watch: newWatch(setup)}
	s.ledger.sent = make([]int64, len(setup.Algorithm.Messages))
	s.host = *NewHost(setup, (*world)(s))
	defer s.catch()
	s.retune()
	members := SetOf(setup.Nodes...)
	for _, id := range setup.Nodes {
		s.addStation(id, members)
	}
	for _, id := range setup.Nodes {
		st := s.visit(id)
		s.host.Start(&st.Site)
		s.startBackground(st)
	}
	s.SetScript(setup.Script)
	return s
}

func (s *Sim) addStation(id ID, members Set) *station {
	seed, resources := s.setup.Seed, len(s.setup.Resources)
	st := &station{
		Site: *s.host.NewSite(id, members), index: len(s.ring),
		timers: make([]slotTimers, resources), entries: make([]int, resources),
		load: newStream(seed, forLoad, id), faults: newStream(seed, forFaults, id), polls: newStream(seed, forPolls, id),
	}
	s.stations = append(s.stations, make([]*station, max(int(id)+1-len(s.stations), 0))...)
	s.stations[id], s.ring = st, append(s.ring, id)
	s.network.lastArrival = nil
	return st
}

// visit makes a node the one that the world's methods are about.
func (s *Sim) visit(id ID) *station {
	s.current = s.stations[id]
	return s.current
}

// Clone returns a run in the same state that goes on by itself.
func (s *Sim) Clone() *Sim {
	c := *s
	c.host = *NewHost(c.setup, (*world)(&c))
	c.host.c.settings = s.Settings()
	c.ring, c.queue, c.current = slices.Clip(s.ring), s.queue.clone(), nil
	c.network.links, c.network.lastArrival = maps.Clone(s.network.links), nil
	c.ledger, c.watch = s.ledger.clone(), s.watch.clone()
	c.script.notices = slices.Clip(s.script.notices)
	c.stations = make([]*station, len(s.stations))
	for _, id := range s.ring {
		st := *s.stations[id]
		st.Site = *st.Clone()
		st.timers, st.parked, st.entries = slices.Clone(st.timers), slices.Clone(st.parked), slices.Clone(st.entries)
		st.backlog = cloneBacklog(st.backlog)
		c.stations[id] = &st
	}
	return &c
}

// Step takes one step and records nothing of it. It returns false when the run is over.
func (s *Sim) Step() bool { return s.Advance(1) == 1 }

// Advance takes up to n steps and records nothing of them. It returns how many it took.
func (s *Sim) Advance(n int) (taken int) {
	defer s.catch()
	for taken < n && s.step() {
		taken++
	}
	return taken
}

// Run plays the run to its end, or until ctx is done. A run with endless load needs an end time.
func (s *Sim) Run(ctx context.Context) error {
	const batch = 1 << 16
	for s.Advance(batch) == batch {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return s.err
}

func (s *Sim) step() bool {
	for {
		if r := s.nextEvent(); r != 0 {
			s.runEvent(r)
			return true
		}
		if more, acted := s.runScript(); acted || !more {
			return acted
		}
	}
}

// nextEvent returns the event that runs next, unless the script comes first or the run is over.
func (s *Sim) nextEvent() ref {
	r := s.queue.first(s.now)
	if r == 0 || s.queue.store[r].due >= s.horizon || s.watch.restless && s.atRest() {
		return 0
	}
	return r
}

func (s *Sim) runEvent(r ref) {
	s.queue.remove(r)
	p := &s.queue.store[r]
	if p.due != s.now {
		s.now, s.script.sinceMark = p.due, 0
	}
	s.steps++
	s.events++
	s.script.sinceMark++
	if p.flags&isTimer != 0 {
		s.expire(r)
	} else {
		s.arrive(r)
	}
	if s.host.family == Election {
		s.watchElection()
	}
	if s.script.stepsLeft > 0 {
		s.script.stepsLeft--
		s.aim()
	}
}

// Setup returns what decides the run, with the script as it is now.
func (s *Sim) Setup() *Setup { return s.setup }

// Settings returns the settings in force.
func (s *Sim) Settings() *Settings { return s.host.c.settings }

// Now returns the time of the last step.
func (s *Sim) Now() Time { return s.now }

// Steps returns how many steps have been taken.
func (s *Sim) Steps() int { return s.steps }

// Nodes returns the nodes in ring order, those that joined included. Do not change the result.
func (s *Sim) Nodes() []ID { return s.ring }

// Has reports whether there is a node with an id.
func (s *Sim) Has(id ID) bool { return id >= 0 && int(id) < len(s.stations) && s.stations[id] != nil }

// Site returns a node's state. It is the run's own: do not change it.
func (s *Sim) Site(id ID) *Site { return &s.stations[id].Site }

// Err returns the failure of a handler that ended the run, if any.
func (s *Sim) Err() error { return s.err }

// stop ends the run for good.
func (s *Sim) stop(why Ending) { s.stopped, s.horizon = why, 0 }
