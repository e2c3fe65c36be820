package check_test

import (
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/check"
)

// pairs is Ricart and Agrawala's algorithm, with a choice of who must wait for whom.
type pairs struct {
	fault       string
	lacks, owes engine.Set
}

func (p *pairs) goesBefore(mine, theirs engine.Request) bool {
	switch p.fault {
	case "both yield at a tie":
		return mine.Clock() < theirs.Clock()
	case "neither yields at a tie":
		return mine.Clock() <= theirs.Clock()
	case "yields if far behind":
		return mine < theirs && theirs.Clock()-mine.Clock() < 2
	case "mixes ids with ages":
		return mine < theirs && mine.Node() < theirs.Node()
	case "breaks ties by hand":
		return mine.Clock() < theirs.Clock() || mine.Clock() == theirs.Clock() && mine.Node() > theirs.Node()
	default:
		return mine < theirs
	}
}

func (p *pairs) Request(c *engine.Context) {
	p.lacks = c.Others()
	c.Broadcast(ask.About(c.Request()))
}

func (p *pairs) Receive(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == grant:
		if p.lacks.Remove(m.From); p.lacks.Empty() {
			c.Enter()
		}
	case c.Inside() || c.Waiting() && p.goesBefore(c.Request(), m.About):
		p.owes.Add(m.From)
	default:
		c.Send(m.From, grant.Message())
	}
}

func (p *pairs) Release(c *engine.Context) {
	c.SendAll(p.owes, grant.Message())
	p.owes.Clear()
}

func (p *pairs) Describe(*engine.Context, *engine.View) {}

func pairsSetup(t *testing.T, q question, fault string, declared engine.TimestampUse) *engine.Setup {
	t.Helper()
	setup := q.setup(t)
	a := *setup.Algorithm
	a.Name, a.Timestamps, a.New = "pairs", declared, func() engine.Node { return &pairs{fault: fault} }
	setup.Algorithm = &a
	return setup
}

func TestAnUntrueTimestampsHidesNoViolation(t *testing.T) {
	for _, c := range []struct {
		fault    string
		declared engine.TimestampUse
		set      string
		file     string
		want     engine.Property
	}{
		{fault: "both yield at a tie", declared: engine.ReadsRequests, want: engine.Exclusion},
		{fault: "both yield at a tie", declared: engine.ReadsRequests, set: "clock=requests", want: engine.Exclusion},
		{fault: "neither yields at a tie", declared: engine.ReadsRequests, want: engine.Deadlock},
		{fault: "yields if far behind", declared: engine.ReadsRequests, file: "clocks: {2: 9}", want: engine.Exclusion},
		{fault: "mixes ids with ages", declared: engine.IgnoresClocks, file: "clocks: {1: 9}", want: engine.Exclusion},
		{fault: "breaks ties by hand", declared: engine.ReadsRequests},
		{fault: "none", declared: engine.IgnoresClocks},
	} {
		q := question{target: "server:none", nodes: 2, set: c.set, file: c.file}
		if got := compareWays(t, pairsSetup(t, q, c.fault, c.declared), q.bounds(), c.fault, true); got.property != c.want {
			t.Errorf("%s: got %v, want %q", c.fault, got, c.want)
		}
	}
}

func TestRequestsForEverNeedATrueIgnoresClocks(t *testing.T) {
	q := question{target: "server:none", nodes: 2, requests: engine.Forever}
	_, err := check.Run(t.Context(), pairsSetup(t, q, "none", engine.IgnoresClocks), check.Options{Bounds: q.bounds()})
	if err == nil || !strings.Contains(err.Error(), "on ASK from") {
		t.Errorf("got %v", err)
	}
}

func TestTheCatalogueDeclaresItsTimestampsTruly(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		if a.Timestamps == engine.ReadsStamps {
			continue
		}
		for _, b := range []engine.Bounds{{Requests: 1}, {Requests: 2, Requesters: ids{1}, Crashes: 1, Revivals: 1}} {
			if where := check.Misdeclared(t.Context(), engine.NewSetup(a, engine.Numbered(4-b.Requests)), b); where != "" {
				t.Errorf("%s: what %s depends on the timestamps", a.FullName(), where)
			}
		}
	}
}

// rally has node 3 let itself in until, some time after it has left, it sets 1 and 2 passing its old request to and fro.
type rally struct {
	last   engine.Request
	asked  int
	barred bool
}

func (r *rally) Request(c *engine.Context) {
	if r.asked++; !r.barred {
		c.Enter()
	}
}

func (r *rally) Release(c *engine.Context) {
	r.last = c.Request()
	c.SetTimer(0, 1)
}

func (r *rally) Timeout(c *engine.Context, _ engine.Timer) {
	if r.asked == 1 {
		r.barred = true
		c.Send(1, ask.About(r.last))
	}
}

func (r *rally) Receive(c *engine.Context, m engine.Message) { c.Send(3-c.Self(), ask.About(m.About)) }
func (r *rally) Describe(*engine.Context, *engine.View)      {}

// The last request renumbers the one on the cycle, so the cycle's steps are new ones and may not sleep.
func TestACycleThatIsRenumberedIsFound(t *testing.T) {
	q := question{target: "server:none", nodes: 3, requesters: ids{3}, requests: 2, set: "clock=requests", file: "clocks: {3: 9}"}
	setup := q.setup(t)
	a := *setup.Algorithm
	a.Timers, a.Timestamps, a.New = []string{"PAUSE"}, engine.ReadsRequests, func() engine.Node { return new(rally) }
	setup.Algorithm = &a
	if got := compareWays(t, setup, q.bounds(), "rally", true); got.property != engine.Livelock {
		t.Errorf("got %v", got)
	}
}
