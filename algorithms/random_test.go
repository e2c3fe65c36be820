package algorithms_test

import (
	"math/rand/v2"
	"slices"

	"conclave/engine"
)

// trial is one seeded run, in which random actions are taken between the steps. Its setup replays it.
type trial struct {
	*engine.Sim
	random *rand.Rand
	// wild lets anything happen, whether or not the algorithm tolerates it.
	wild bool
	// observer, if there is one, sees every step.
	observer func(*engine.Event)
	// owed counts each node's processes, less those that a crash took before their request went out.
	owed map[engine.ID]int
}

func newTrial(a *engine.Algorithm, seed uint64, wild bool) *trial {
	t := &trial{random: rand.New(rand.NewPCG(seed, 0)), wild: wild, owed: map[engine.ID]int{}}
	setup := engine.NewSetup(a, t.someNodes())
	setup.Seed = seed
	if setup.Leader != engine.Nobody && a.Family() == engine.MutualExclusion {
		setup.Leader = pick(t, setup.Nodes...)
		if t.wild && t.oneIn(30) {
			setup.Leader = engine.Nobody
		}
	}
	if a.Tree {
		for i, id := range setup.Nodes[1:] {
			setup.Tree[id] = pick(t, setup.Nodes[:i+1]...)
		}
	}
	if a.Family() == engine.MutualExclusion && t.oneIn(5) {
		setup.Resources = []engine.Resource{{Name: "disk", Home: setup.Nodes[0]}, {Name: "printer", Home: setup.Nodes[0]}}
	}
	t.chooseSettings(setup)
	t.Sim = engine.NewSim(setup)
	t.KeepDetail()
	return t
}

func pick[T any](t *trial, choices ...T) T { return choices[t.random.IntN(len(choices))] }

func (t *trial) oneIn(n int) bool { return t.random.IntN(n) == 0 }

// someNodes returns ids in any order, at times from 0 and at times on both sides of a Set's first word.
func (t *trial) someNodes() (nodes []engine.ID) {
	first, gap := pick(t, 0, 1, 1, 58), pick(t, 1, 1, 3)
	for _, i := range t.random.Perm(pick(t, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9)) {
		nodes = append(nodes, engine.ID(first+i*gap))
	}
	return nodes
}

func (t *trial) chooseSettings(setup *engine.Setup) {
	a := setup.Algorithm
	set := func(name string, values ...string) {
		if setting, value, err := a.ParseSetting(name, pick(t, values...)); err == nil {
			setup.Settings = setup.Settings.With(setting, value)
		}
	}
	set("delay", "1", "0.1..3", "0.5..1.5")
	set("clock", "events", "requests")
	if a.Family() == engine.MutualExclusion {
		set("delay", "1", "1", "0.1..3", "exp:1")
		set("hold", "0", "1", "1", "4")
		set("loss", "0", "0", "0", "0.1")
		if a.Name != "lamport" {
			set("fifo", "true", "false")
		}
	}
	if a.Grouping != nil {
		set("g", "1", "2", "3")
		set("inquire-timeout", "auto", "auto", "0.5")
	}
	if t.wild {
		set("fifo", "true", "false")
		set("recovery", "true", "false")
		set("t2", "20", "1.5")
		set("t3", "30", "2")
	}
}

func (t *trial) advance(steps int) {
	if t.observer == nil {
		t.Advance(steps)
		return
	}
	for range steps {
		event := t.Observe()
		if event == nil {
			return
		}
		t.observer(event)
	}
}

// do takes an action, if it applies now.
func (t *trial) do(a engine.Action) {
	if t.Insert(a) != nil {
		return
	}
	unserved := t.unserved(a.Node)
	t.advance(1)
	switch a.Verb {
	case engine.DoRequest:
		t.owed[a.Node]++
	case engine.DoKill:
		t.owed[a.Node] -= unserved - t.unserved(a.Node)
	default:
	}
}

func (t *trial) unserved(id engine.ID) (count int) {
	for resource := range t.Setup().Resources {
		if t.Has(id) {
			count += t.Site(id).Unserved(resource)
		}
	}
	return count
}

// storm takes random actions with a few steps between them.
func (t *trial) storm() {
	verbs, pace := t.verbs(), pick(t, 1, 3, 8, 20)
	for range 3 + t.random.IntN(30) {
		if a := t.fill(pick(t, verbs...)); t.tolerates(a) {
			t.do(a)
		}
		t.advance(t.random.IntN(pace))
	}
}

// verbs returns what may happen in this trial, the likelier ones more than once.
func (t *trial) verbs() []engine.Verb {
	crashes := []engine.Verb{engine.DoKill, engine.DoRevive, engine.DoRevive, engine.DoDelay}
	network := []engine.Verb{
		engine.DoDrop, engine.DoDuplicate, engine.DoDuplicate, engine.DoDeliver, engine.DoFire,
		engine.DoPause, engine.DoResume, engine.DoPartition, engine.DoHeal,
	}
	switch {
	case t.Setup().Algorithm.Family() == engine.MutualExclusion:
		requests := slices.Repeat([]engine.Verb{engine.DoRequest}, 8)
		return slices.Concat(requests, pick(t, nil, crashes, crashes), pick(t, nil, network, network))
	case t.wild:
		return slices.Concat(crashes, crashes, pick(t, nil, network), []engine.Verb{engine.DoElect, engine.DoElect, engine.DoJoin})
	default:
		return append(crashes, engine.DoElect, engine.DoElect)
	}
}

// fill gives a verb random arguments. The extra delays keep a round trip under the default t2.
func (t *trial) fill(verb engine.Verb) engine.Action {
	a := engine.Action{Verb: verb, Node: pick(t, t.Nodes()...)}
	switch verb {
	case engine.DoRequest:
		a.Resource, a.Atomic = pick(t, t.Setup().Resources...).Name, t.oneIn(3)
	case engine.DoKill, engine.DoRevive:
		if t.oneIn(3) {
			a.Node = slices.Max(t.Nodes())
		}
	case engine.DoJoin:
		a.Node += engine.ID(1 + t.random.IntN(9))
	case engine.DoDelay:
		a.To, a.Length = pick(t, t.Nodes()...), pick(t, 0, engine.Second/5, 2*engine.Second)
		a.Link = a.To != a.Node && t.oneIn(2)
	case engine.DoPartition:
		a.Sides = [][]engine.ID{t.Nodes()[:1+t.random.IntN(len(t.Nodes()))]}
	case engine.DoDrop, engine.DoDuplicate, engine.DoDeliver:
		a.Link, a.To = true, a.Node
		if flights, _ := t.InFlight(20); len(flights) > 0 {
			a = t.ActionOn(verb, pick(t, flights...))
		}
	default:
	}
	return a
}

// tolerates reports whether an action lies within the fault model that the algorithm's page states.
func (t *trial) tolerates(a engine.Action) bool {
	name := t.Setup().Algorithm.Name
	onRing := name == "ring" || name == "chang-roberts"
	return t.wild || !onRing || !t.ElectionOpen() || a.Verb != engine.DoKill && a.Verb != engine.DoRevive
}

// calm ends the faults, and lets the run finish. In an election, the dead stay dead, and each node that has lost its
// coordinator notices.
func (t *trial) calm(mostSteps int) {
	if t.Setup().Algorithm.Family() == engine.Election {
		t.advance(mostSteps)
		for _, id := range t.Nodes() {
			if leader := t.Site(id).Leader; leader == engine.Nobody || !t.Site(leader).Leads() {
				t.do(engine.Action{Verb: engine.DoElect, Node: id})
				t.advance(mostSteps)
			}
		}
		return
	}
	t.do(engine.Action{Verb: engine.DoHeal})
	t.do(engine.Action{Verb: engine.DoSet, Setting: engine.LossSetting, Value: engine.Value{Text: "0"}})
	for _, id := range t.Nodes() {
		t.do(engine.Action{Verb: engine.DoResume, Node: id})
		t.do(engine.Action{Verb: engine.DoRevive, Node: id})
	}
	t.advance(mostSteps)
}
