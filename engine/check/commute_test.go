package check_test

import (
	"testing"

	"conclave/engine"
)

// fuse keeps node 1 out for ever if its timer runs out before node 2's message cancels it. The timer is set at the
// start, or else by a message from node 3, which commutes with node 2's.
type fuse struct{ cut, blown bool }

func (f *fuse) Start(c *engine.Context) {
	if c.Self() != 1 {
		c.Send(1, ask.Message())
	} else if len(c.Nodes()) == 2 {
		c.SetTimer(0, 1)
	}
}

func (f *fuse) Receive(c *engine.Context, m engine.Message) {
	if f.cut = f.cut || m.From == 2; f.cut {
		c.CancelTimer(0)
	} else {
		c.SetTimer(0, 1)
	}
}

func (f *fuse) Request(c *engine.Context) {
	if !f.blown {
		c.Enter()
	}
}

func (f *fuse) Timeout(*engine.Context, engine.Timer)  { f.blown = true }
func (f *fuse) Release(*engine.Context)                {}
func (f *fuse) Describe(*engine.Context, *engine.View) {}

func TestAStepThatCancelsATimerDoesNotGoFirst(t *testing.T) {
	for _, nodes := range []int{2, 3} {
		q := question{target: "server:none", nodes: nodes, requesters: ids{1}}
		setup := q.setup(t)
		a := *setup.Algorithm
		a.Timers, a.New = []string{"FUSE"}, func() engine.Node { return new(fuse) }
		setup.Algorithm = &a
		if got := compareWays(t, setup, q.bounds(), q.String(), true); got.property != engine.Deadlock {
			t.Errorf("%v: got %v", q, got)
		}
	}
}
