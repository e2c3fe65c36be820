package algorithms_test

import (
	"slices"
	"strconv"
	"testing"

	"conclave/engine"
	"conclave/engine/plain"
	"conclave/engine/scenario"
)

// TestNodesRememberNothingNeedless counts every state that one request from each node can reach, with no reduction.
// The figures are SPIN's, for hand-written models that keep the least they can.
func TestNodesRememberNothingNeedless(t *testing.T) {
	for _, row := range []struct {
		target, clock string
		nodes, states int
	}{
		{"ricart-agrawala", "requests", 2, 34},
		{"ricart-agrawala", "requests", 3, 2055},
		{"ricart-agrawala", "events", 2, 37},
		{"lamport", "requests", 2, 65},
		{"lamport", "requests", 3, 11265},
		{"lamport", "events", 2, 122},
	} {
		setup := build(t, row.target, scenario.Overrides{Nodes: strconv.Itoa(row.nodes), Set: []string{"clock=" + row.clock}, Blank: true})
		if got := countStates(setup); got != row.states {
			t.Errorf("%+v: %d states", row, got)
		}
	}
}

// system is a global state, and the world of the node that acts in it.
type system struct {
	Sites []*engine.Site
	Links [4][4][]stamped
	Asked engine.Set
	Done  int
}

type stamped struct {
	engine.Message
	Stamp uint64
}

func (s *system) Send(to engine.ID, m engine.Message, _ int, stamp uint64) {
	s.Links[m.From][to] = append(s.Links[m.From][to], stamped{m, stamp})
}
func (s *system) Left(int)                                { s.Done++ }
func (*system) Now() engine.Time                          { return 0 }
func (*system) StartTimer(int, engine.Timer, engine.Time) {}
func (*system) StopTimer(int, engine.Timer)               {}
func (*system) Entered(int, engine.Time)                  {}
func (*system) Became(_, _ engine.State)                  {}
func (*system) NextAlive(id engine.ID) engine.ID          { return id }

func countStates(setup *engine.Setup) (count int) {
	start := new(system)
	for _, id := range setup.Nodes {
		start.Sites = append(start.Sites, engine.NewHost(setup, start).NewSite(id, engine.SetOf(setup.Nodes...)))
	}
	seen := map[string]bool{}
	var visit func(*system)
	visit = func(s *system) {
		key := s.key(setup.Algorithm)
		if seen[key] {
			return
		}
		if seen[key] = true; s.Done == len(s.Sites) {
			count += 2 // SPIN's process takes two more states to end
		}
		for _, next := range s.successors(setup) {
			visit(next)
		}
	}
	visit(start)
	return count + len(seen)
}

// key leaves out which request a REPLY names. The models' replies name none, and in Lamport's algorithm one can
// outlive every other trace of its request.
func (s *system) key(a *engine.Algorithm) string {
	bare := plain.Clone(s)
	for _, links := range bare.Links {
		for _, link := range links {
			for i := range link {
				if a.MessageType(link[i].Kind).Name == "REPLY" {
					link[i].About = engine.NoRequest
				}
			}
		}
	}
	return string(plain.Encode(nil, bare))
}

func (s *system) successors(setup *engine.Setup) (all []*system) {
	fork := func() (*system, *engine.Host) {
		next := plain.Clone(s)
		all = append(all, next)
		return next, engine.NewHost(setup, next)
	}
	for i, site := range s.Sites {
		if !s.Asked.Has(site.ID) {
			next, host := fork()
			next.Asked.Add(site.ID)
			host.Request(next.Sites[i], 0, false)
		}
		if site.Inside(0) {
			next, host := fork()
			host.Expire(next.Sites[i], 0, engine.HoldTimer)
		}
		for from := range s.Links {
			if link := s.Links[from][site.ID]; len(link) > 0 {
				next, host := fork()
				next.Links[from][site.ID] = slices.Clone(link[1:])
				host.Deliver(next.Sites[i], link[0].Message, 0, link[0].Stamp)
			}
		}
	}
	return all
}
