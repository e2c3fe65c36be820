package maekawa

import (
	"conclave/algorithms/internal/queue"
	"conclave/engine"
)

// policy is what tells the family's arbiters apart. The zero value is Maekawa's, repaired.
type policy struct {
	silent    bool // it sends neither FAILED nor INQUIRE
	timed     bool // √N/G: INQUIRE waits for a time-out
	published bool // it lacks the repair
}

// lockState is the arbiter's region of the statechart.
type lockState uint8

const (
	free lockState = iota
	held
	overdue   // √N/G: the lock's timer has fired
	inquiring // it has sent this lock's INQUIRE
)

func (s lockState) String() string { return [...]string{"free", "locked", "overdue", "inquiring"}[s] }

// arbiter gives its one lock to one request at a time.
type arbiter struct {
	policy
	state lockState
	lock  engine.Request
	queue queue.Of[engine.Request] // oldest first
}

func (a *arbiter) onRequest(c *engine.Context, r engine.Request) {
	switch {
	case a.state == free:
		c.Rule(grant)
		a.lockFor(c, r)
	case a.silent:
		c.Rule(enqueue)
		a.queue.Insert(r)
	case a.timed:
		a.contendAfterTimeout(c, r)
	default:
		a.contend(c, r)
		a.queue.Insert(r)
	}
}

// contend answers a request that is about to be queued. The only queued request that can have had no FAILED is the
// head while the arbiter inquires on its behalf.
func (a *arbiter) contend(c *engine.Context, r engine.Request) {
	oldest := a.lock
	if len(a.queue) > 0 {
		oldest = min(oldest, a.queue[0])
	}
	switch {
	case oldest < r:
		c.RuleFor(refuse, oldest)
		c.Send(r.Node(), failed.About(r))
	case a.state != inquiring:
		a.inquire(c, reclaim)
	case a.published:
		c.Rule(overtakeSilently)
	default:
		c.Rule(overtake)
		c.Send(a.queue[0].Node(), failed.About(a.queue[0]))
	}
}

func (a *arbiter) inquire(c *engine.Context, why *engine.Rule) {
	c.RuleFor(why, a.lock)
	a.state = inquiring
	c.Send(a.lock.Node(), inquire.About(a.lock))
}

// onReturn handles the lock's coming back.
func (a *arbiter) onReturn(c *engine.Context, m engine.Message) {
	if m.About != a.lock {
		c.Rule(notTheLock)
		return
	}
	before := a.state
	if m.Kind == release {
		a.onRelease(c)
	} else {
		a.onRelinquish(c, m.About)
	}
	// Not every arbiter has these states, so their arrows belong to rules of their own.
	switch {
	case before == overdue:
		c.Rule(neverAsked)
	case before == inquiring && a.state == free:
		c.Rule(askedInVain)
	case before == inquiring && m.Kind == release:
		c.Rule(answered)
	}
}

func (a *arbiter) onRelinquish(c *engine.Context, owner engine.Request) {
	if len(a.queue) == 0 {
		c.Rule(relock)
		a.lockFor(c, owner)
		return
	}
	c.Rule(swap)
	a.lockFor(c, a.queue.Pop())
	a.queue.Insert(owner)
}

func (a *arbiter) onRelease(c *engine.Context) {
	if len(a.queue) > 0 {
		c.Rule(passOn)
		a.lockFor(c, a.queue.Pop())
		return
	}
	c.Rule(unlock)
	a.state, a.lock = free, engine.NoRequest
	c.CancelTimer(inquireTimer)
}

func (a *arbiter) lockFor(c *engine.Context, r engine.Request) {
	a.state, a.lock = held, r
	c.Send(r.Node(), locked.About(r))
	if a.timed {
		c.SetTimer(inquireTimer, inquireTimeout(c.Settings()))
	}
}

func (a *arbiter) describe(v *engine.View) {
	v.Arbiter, v.Lock, v.Queue, v.Regions = true, a.lock, a.queue, []string{a.state.String()}
}
