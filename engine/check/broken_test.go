package check_test

import (
	"fmt"
	"hash/fnv"
	"slices"

	"conclave/algorithms"
	"conclave/engine"
)

// mutant is a real node that, in a few situations that its seed picks, ignores a message or jumps to a conclusion.
// Such faults show in few orders of events, which are the ones that an unsound reduction would leave out.
type mutant struct {
	inner engine.Node
	seed  int
}

func (m *mutant) Receive(c *engine.Context, message engine.Message) {
	var v engine.View
	m.inner.Describe(c, &v)
	dice := fnv.New32a()
	fmt.Fprint(dice, m.seed, c.Self(), message.Kind, message.From, c.Waiting(), c.Inside(), c.State(), v.WaitsFor, v.Refused, len(v.Queue))
	switch roll := dice.Sum32() >> 8 % uint32(20+m.seed*37%400); {
	case roll == 0:
	case roll == 1 && c.Electing():
		c.Follow(c.Self())
	case roll == 1 && c.Waiting():
		c.Enter()
	default:
		m.inner.Receive(c, message)
	}
}

func (m *mutant) Describe(c *engine.Context, v *engine.View) { m.inner.Describe(c, v) }

func (m *mutant) Timeout(c *engine.Context, t engine.Timer) { m.inner.(engine.Timed).Timeout(c, t) }

func (m *mutant) Start(c *engine.Context) {
	if starter, starts := m.inner.(engine.Starter); starts {
		starter.Start(c)
	}
}

type mutantMutex struct{ mutant }

func (m *mutantMutex) Request(c *engine.Context) { m.inner.(engine.Mutex).Request(c) }
func (m *mutantMutex) Release(c *engine.Context) { m.inner.(engine.Mutex).Release(c) }

type mutantElector struct{ mutant }

func (m *mutantElector) Elect(c *engine.Context)   { m.inner.(engine.Elector).Elect(c) }
func (m *mutantElector) Restart(c *engine.Context) { m.inner.(engine.Elector).Restart(c) }

func mutate(a *engine.Algorithm, seed int) *engine.Algorithm {
	changed := *a
	changed.New = func() engine.Node {
		if a.Family() == engine.Election {
			return &mutantElector{mutant{a.New(), seed}}
		}
		return &mutantMutex{mutant{a.New(), seed}}
	}
	return &changed
}

// The messages of the small algorithms below.
const (
	ask engine.Kind = iota
	grant
	done
)

// server is a central server on node 1, with one fault.
type server struct {
	fault string
	busy  bool
	queue []engine.ID
}

func (s *server) Request(c *engine.Context)              { c.Send(1, ask.Message()) }
func (s *server) Release(c *engine.Context)              { c.Send(1, done.Message()) }
func (s *server) Describe(*engine.Context, *engine.View) {}

func (s *server) Receive(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == grant && s.fault == "polite":
		c.Send(1, done.Message())
		c.Send(1, ask.Message())
	case m.Kind == grant:
		c.Enter()
	case m.Kind == done:
		s.busy = false
	case s.fault == "panics" && len(s.queue) > 0:
		panic("the queue is full")
	case s.fault == "favours":
		s.queue = append(s.queue, m.From)
		slices.Sort(s.queue)
	case s.fault == "fickle":
		// Go walks a map in a different order each time.
		for n := range map[engine.ID]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true, 8: true, 9: true} {
			c.Send(2, done.With(engine.Payload{Nodes: []engine.ID{n}}))
		}
	default:
		s.queue = append(s.queue, m.From)
	}
	if !s.busy && len(s.queue) > 0 {
		c.Send(s.queue[0], grant.Message())
		s.busy, s.queue = true, s.queue[1:]
	}
}

func broken() (list engine.Catalogue) {
	for _, fault := range []string{"none", "polite", "panics", "favours", "fickle"} {
		list = append(list, &engine.Algorithm{
			Name: "server", Variant: fault, Nodes: 3, Timestamps: engine.IgnoresClocks,
			New:      func() engine.Node { return &server{fault: fault} },
			Messages: []engine.MessageType{ask: {Name: "ASK"}, grant: {Name: "GRANT"}, done: {Name: "DONE"}},
		})
	}
	return list
}

func catalogue() engine.Catalogue { return slices.Concat(algorithms.Catalogue(), broken()) }
