package check_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"conclave/engine"
	"conclave/engine/plain"
)

// The plain search shares no code with the checker. It tries every action on copies of the real simulation, with the
// real recovery layer, forgets nothing, and takes its violations from the simulation's own observers.

type plainState struct {
	sim    *engine.Sim
	used   map[string]int
	depth  int
	ready  []string // the timers and messages that could act
	follow map[string]int64
}

type plainSearch struct {
	bounds      engine.Bounds
	clocksAside bool // for algorithms whose messages never stop
	unnamed     bool // a message names no request but by its stamp
	states      []*plainState
}

func act(sim *engine.Sim, a engine.Action) *engine.Sim {
	sim = sim.Clone()
	sim.SetScript(append(slices.Clip(sim.Setup().Script), a))
	sim.Step()
	return sim
}

func (p *plainSearch) run(t testing.TB, setup *engine.Setup) answer {
	t.Helper()
	start := &plainState{sim: engine.NewSim(setup)}
	if setup.Algorithm.Family() == engine.Election && setup.Leader != engine.Nobody {
		start.sim, start.depth = act(start.sim, engine.Action{Verb: engine.DoKill, Node: setup.Leader}), 1
	}
	p.states = []*plainState{start}
	seen := map[string]int64{p.key(start): 0}
	var found answer
	for i := 0; i < len(p.states) && (found.property == "" || p.states[i].depth < found.steps); i++ {
		from := p.states[i]
		from.follow = map[string]int64{}
		for name, choice := range p.choices(from) {
			to := &plainState{sim: act(from.sim, choice.Action), used: map[string]int{}, depth: from.depth + 1}
			if to.sim.Err() != nil || len(to.sim.Notices()) > 0 {
				t.Fatal(to.sim.Err(), to.sim.Notices())
			}
			for _, v := range to.sim.Violations() {
				found = answer{max(found.property, v.Property), to.depth}
			}
			maps.Copy(to.used, from.used)
			if choice.uses != "" {
				to.used[choice.uses]++
			}
			key := p.key(to)
			if _, known := seen[key]; !known {
				seen[key], p.states = int64(len(p.states)), append(p.states, to)
			}
			from.follow[name] = seen[key]
		}
	}
	return cmp.Or(found, p.livelock())
}

type choice struct {
	engine.Action
	uses string
}

func (p *plainSearch) choices(s *plainState) map[string]choice {
	choices := map[string]choice{}
	offer := func(a engine.Action, uses string, most int) {
		if (uses == "" || s.used[uses] < most) && s.sim.CanApply(a) == nil {
			choices[a.String()] = choice{a, uses}
			if uses == "" {
				s.ready = append(s.ready, a.String())
			}
		}
	}
	setup := s.sim.Setup()
	election := setup.Algorithm.Family() == engine.Election
	flights, _ := s.sim.InFlight(math.MaxInt)
	for _, f := range flights {
		offer(s.sim.ActionOn(engine.DoDeliver, f), "", 0)
		offer(s.sim.ActionOn(engine.DoDrop, f), "drops", p.bounds.Drops)
	}
	for _, node := range s.sim.Nodes() {
		offer(engine.Action{Verb: engine.DoKill, Node: node}, "crashes", p.bounds.Crashes)
		offer(engine.Action{Verb: engine.DoRevive, Node: node}, "revivals", p.bounds.Revivals)
		for _, resource := range setup.Resources {
			request := engine.Action{Verb: engine.DoRequest, Node: node, Resource: resource.Name}
			if election {
				request.Verb = engine.DoElect
			}
			if p.bounds.Requesters == nil || slices.Contains(p.bounds.Requesters, node) {
				offer(request, node.String(), p.bounds.Requests)
			}
		}
		for _, timer := range s.sim.Node(node).Timers {
			fire := engine.Action{Verb: engine.DoFire, Node: node, Name: timer.Name, Resource: setup.Resources[timer.Resource].Name}
			if election && len(flights) > 0 {
				s.ready = append(s.ready, fire.String())
			} else {
				offer(fire, "", 0)
			}
		}
	}
	return choices
}

func (p *plainSearch) key(s *plainState) string {
	state := struct {
		used    map[string]int
		sites   []*engine.Site
		letters []engine.Letter
		held    []string
	}{used: s.used, letters: s.sim.Unhandled()}
	flights, _ := s.sim.InFlight(math.MaxInt)
	for _, f := range flights {
		if f.Arrived {
			state.held = append(state.held, fmt.Sprint(f.From, f.To, f.Label()))
		}
	}
	slices.Sort(state.held)
	for _, node := range s.sim.Nodes() {
		site := s.sim.Site(node).Clone()
		if state.sites = append(state.sites, site); p.clocksAside {
			site.Clock = 0
		}
	}
	for i := range state.letters {
		if p.unnamed {
			state.letters[i].Message.About = engine.NoRequest
		}
		if state.letters[i].Serial = 0; p.clocksAside {
			state.letters[i].Stamp = 0
		}
	}
	slices.SortStableFunc(state.letters, func(a, b engine.Letter) int {
		order := cmp.Or(cmp.Compare(a.Message.From, b.Message.From), cmp.Compare(a.To, b.To))
		if order != 0 || s.sim.Settings().FIFO() {
			return order
		}
		return slices.Compare(plain.Encode(nil, &a), plain.Encode(nil, &b))
	})
	return string(plain.Encode(nil, &state))
}

// livelock returns the nearest state of a fair cycle in which somebody waits with no fault to blame.
func (p *plainSearch) livelock() (found answer) {
	graph := simple.NewDirectedGraph()
	for i := range p.states {
		graph.AddNode(simple.Node(i))
	}
	for i, s := range p.states {
		for _, to := range s.follow {
			if to != int64(i) && s.stuck() {
				graph.SetEdge(simple.Edge{F: simple.Node(i), T: simple.Node(to)})
			}
		}
	}
	for _, component := range topo.TarjanSCC(graph) {
		members, nearest := map[int64]bool{}, math.MaxInt
		for _, node := range component {
			members[node.ID()], nearest = true, min(nearest, p.states[node.ID()].depth)
		}
		some := p.states[component[0].ID()]
		neglected := func(action string) bool {
			for member := range members {
				s := p.states[member]
				if to, acts := s.follow[action]; acts && members[to] || !slices.Contains(s.ready, action) {
					return false
				}
			}
			return true
		}
		fair := len(some.ready) > 0 && some.stuck() && !slices.ContainsFunc(some.ready, neglected)
		if fair && (found.property == "" || nearest < found.steps) {
			found = answer{engine.Livelock, nearest}
		}
	}
	return found
}

func (s *plainState) stuck() bool {
	if s.sim.Setup().Algorithm.Family() == engine.Election {
		return s.sim.ElectionOpen()
	}
	return slices.ContainsFunc(s.sim.Nodes(), func(node engine.ID) bool { return s.sim.Site(node).Unserved(0) > 0 }) &&
		!slices.ContainsFunc(s.sim.Nodes(), func(node engine.ID) bool { return s.sim.Site(node).Down })
}
