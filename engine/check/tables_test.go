package check_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"conclave/engine"
	"conclave/engine/check"
)

const bar engine.Kind = 2

// table is a node whose every reaction is drawn from its seed. Most reactions do little, so that many steps commute
// and the reduced search has claims to make.
type table struct {
	seed  uint64
	mode  uint64
	spent int // sends and timers, which are rationed so that the states are few
}

func (n *table) react(c *engine.Context, input uint64) {
	situation := uint64(c.Self())<<16 | input<<4
	dice := rand.New(rand.NewPCG(n.seed, situation))
	if dice.IntN(3) == 0 {
		dice = rand.New(rand.NewPCG(n.seed, situation|(n.mode+1)))
	}
	if dice.IntN(3) == 0 {
		n.mode |= 1 << dice.IntN(2)
	}
	others := c.Others().IDs()
	// Some protocols pass a message on for nothing, which can make a cycle.
	if n.seed%4 == 3 && input >= 4 && dice.IntN(2) == 0 {
		c.Send(others[dice.IntN(len(others))], engine.Kind(dice.IntN(2)).Message())
		return
	}
	for range 2 {
		switch roll := dice.IntN(10); {
		case roll == 0:
			c.CancelTimer(0)
		case n.spent >= 2:
		case roll == 1:
			n.spent++
			c.SetTimer(0, 1)
		case roll < 6:
			n.spent++
			c.Send(others[dice.IntN(len(others))], engine.Kind(dice.IntN(2)).Message())
		}
	}
}

func (n *table) Describe(*engine.Context, *engine.View) {}

// tripped is a rare condition that depends on the order of a node's inputs.
func (n *table) tripped(input uint64) bool {
	return rand.New(rand.NewPCG(^n.seed, input<<4|n.mode)).IntN(12) == 0 && n.mode != 0
}

// tableMutex lets a node in at once, so only one may ask. Once any node has tripped and said so, it stays out for ever.
type tableMutex struct {
	table
	barred bool
}

func (n *tableMutex) on(c *engine.Context, input uint64) {
	if !n.barred && n.tripped(input) {
		n.barred = true
		c.Broadcast(bar.Message())
	}
	if c.Waiting() && !n.barred {
		c.Enter()
	}
	n.react(c, input)
}

func (n *tableMutex) Start(c *engine.Context)                   { n.react(c, 1) }
func (n *tableMutex) Request(c *engine.Context)                 { n.on(c, 0) }
func (n *tableMutex) Release(c *engine.Context)                 { n.on(c, 2) }
func (n *tableMutex) Timeout(c *engine.Context, _ engine.Timer) { n.on(c, 3) }

func (n *tableMutex) Receive(c *engine.Context, m engine.Message) {
	if m.Kind == bar {
		n.barred = true
	} else {
		n.on(c, inputOf(m))
	}
}

// tableElector follows node 2, the highest that is alive, unless it trips.
type tableElector struct {
	table
	wrong bool
}

func (n *tableElector) on(c *engine.Context, input uint64) {
	leader := engine.ID(2)
	if n.wrong = n.wrong != n.tripped(input); n.wrong {
		leader = c.Self()
	}
	if c.Leader() != leader {
		c.Follow(leader)
	}
	n.mode |= uint64(c.NextAlive() / 3)
	n.react(c, input)
}

func (n *tableElector) Elect(c *engine.Context)                     { n.on(c, 0) }
func (n *tableElector) Restart(c *engine.Context)                   { n.on(c, 2) }
func (n *tableElector) Timeout(c *engine.Context, _ engine.Timer)   { n.on(c, 3) }
func (n *tableElector) Receive(c *engine.Context, m engine.Message) { n.on(c, inputOf(m)) }

func inputOf(m engine.Message) uint64 { return 4 + 2*uint64(m.From) + uint64(m.Kind) }

func TestRandomProtocolsGetOneAnswer(t *testing.T) {
	for _, q := range []question{
		{target: "server:none", nodes: 3, requesters: ids{1}},
		{target: "server:none", nodes: 3, requesters: ids{2}, set: "fifo=false"},
		{target: "server:none", nodes: 2, requesters: ids{2}, requests: 2, file: "resources: {a: 1, b: 2}"},
		{target: "server:none", nodes: 2, requesters: ids{1}, crashes: 1, drops: 1},
		{target: "server:none", nodes: 2, requesters: ids{1}, crashes: 1, revivals: 1, set: "recovery=false"},
		{target: "chang-roberts", nodes: 3},
		{target: "chang-roberts", nodes: 3, requests: 2, set: "fifo=false"},
		{target: "chang-roberts", nodes: 3, crashes: 1},
	} {
		t.Run(q.String(), func(t *testing.T) {
			t.Parallel()
			tally := map[engine.Property]int{}
			for seed := range uint64(2 * mutants()) {
				setup := q.setup(t)
				setup.Algorithm = tabulated(setup.Algorithm, seed)
				if setup.Algorithm.Family() == engine.Election {
					setup.Leader = 3
				}
				want := compareWays(t, setup, q.bounds(), fmt.Sprint("seed ", seed), seed%7 == 3 && (q.nodes == 2 || q.requesters == nil))
				tally[want.property]++
			}
			t.Log(tally)
		})
	}
}

func TestADeadlockIsFoundWhileAnotherResourceIsBusy(t *testing.T) {
	q := question{target: "server:none", nodes: 2, requesters: ids{2}, requests: 2, file: "resources: {a: 1, b: 2}"}
	setup := q.setup(t)
	setup.Algorithm = tabulated(setup.Algorithm, 266)
	if got, want := compareWays(t, setup, q.bounds(), "seed 266", true), (answer{engine.Deadlock, 9}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func tabulated(like *engine.Algorithm, seed uint64) *engine.Algorithm {
	a := *like
	a.Messages, a.Timers, a.Timestamps = []engine.MessageType{{Name: "A"}, {Name: "B"}, bar: {Name: "BAR"}}, []string{"T"}, engine.IgnoresClocks
	a.New = func() engine.Node {
		if like.Family() == engine.Election {
			return &tableElector{table: table{seed: seed}}
		}
		return &tableMutex{table: table{seed: seed}}
	}
	return &a
}

// compareWays requires the full search's answer of every other way, and perhaps of the plain search.
func compareWays(t *testing.T, setup *engine.Setup, bounds engine.Bounds, name string, plainToo bool) answer {
	t.Helper()
	full := check.Ways()["full"]
	full.Bounds = bounds
	want, _ := outcome(t, setup, full)
	for _, way := range []string{"reduced", "forgetful"} {
		o := check.Ways()[way]
		o.Bounds = bounds
		if got, _ := outcome(t, setup, o); got != want {
			t.Errorf("%s, %s: got %v, and the full search %v", name, way, got, want)
		}
	}
	if plainToo {
		p := &plainSearch{bounds: bounds, clocksAside: setup.Algorithm.Name != "pairs"}
		if got := p.run(t, setup); got != want {
			t.Errorf("%s: the plain search got %v, and the full search %v", name, got, want)
		}
	}
	return want
}
