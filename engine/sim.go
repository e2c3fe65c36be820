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

	now       Time
	events    int  // steps that changed something
	asides    int  // the others: captions, and actions that did not apply
	attentive bool // afterEvent has work to do
	horizon   Time // events due before it run ahead of the script's next action
	script    scriptState

	stations []*station // by id
	ring     []ID
	current  *station // whose handler is running
	serial   int64
	network  network

	ledger   ledger
	watch    watch
	election electionWatch
	doing    activity
	seen     *Event // the record of the step being observed, or nil
	stopped  Ending
	err      error

	queue queue // last, because it is large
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
	s = &Sim{setup: setup, queue: newQueue(), network: newNetwork(setup.Seed), watch: newWatch(setup)}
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
	s.network.forgetArrivals()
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
	c.ring, c.current, c.network.links = slices.Clip(s.ring), nil, maps.Clone(s.network.links)
	c.queue.unshare()
	c.network.forgetArrivals()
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
	before := s.Steps()
	defer func() { taken = s.Steps() - before }()
	defer s.catch()
	s.advance(n)
	return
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

func (s *Sim) advance(n int) {
	for n > 0 {
		r := s.queue.take(s.now, s.horizon)
		if r == 0 {
			more, acted := s.runScript()
			if !more {
				return
			}
			if acted {
				n--
			}
			continue
		}
		n--
		p := &s.queue.store[r]
		if p.due != s.now {
			s.now, s.script.mark = p.due, s.events
		}
		s.events++
		if p.flags&isTimer != 0 {
			s.expire(r)
		} else {
			s.arrive(r, p)
		}
		if s.attentive {
			s.afterEvent()
		}
	}
}

func (s *Sim) afterEvent() {
	if s.host.family == Election {
		s.watchElection()
	}
	if state := &s.script; state.stepsLeft > 0 {
		// The step action accounts for this event, so the script's position is here.
		state.stepsLeft, state.mark, state.actionTime = state.stepsLeft-1, s.events, s.now
		s.aim()
	} else if s.watch.restless {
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
func (s *Sim) Steps() int { return s.events + s.asides }

// Nodes returns the nodes in ring order, those that joined included. Do not change the result.
func (s *Sim) Nodes() []ID { return s.ring }

// Has reports whether there is a node with an id.
func (s *Sim) Has(id ID) bool { return id >= 0 && int(id) < len(s.stations) && s.stations[id] != nil }

// Site returns a node's state. It is the run's own: do not change it.
func (s *Sim) Site(id ID) *Site { return &s.stations[id].Site }

// Err returns what made the run fail, if anything: a HandlerError, or a limit.
func (s *Sim) Err() error { return s.err }

// stop ends the run for good.
func (s *Sim) stop(why Ending) { s.stopped, s.horizon = why, 0 }
