package engine

import "slices"

// processQueue holds the processes of one node that have yet to enter, in the order in which they will. They share
// requests in groups; without grouping, each is a group of one.
type processQueue struct {
	arrivals []Time // of those that are out, then each ready group, then the forming group
	out      int    // how many belong to the request that is out
	ready    []int  // the size of each group that waits for its turn
	forming  int    // the size of the group that is not ready
	open     int    // counting from 1, the ready group that timed out and still takes newcomers; else 0
	openEnd  int    // the position in arrivals just after that group
}

// popFront keeps a short queue at the start of its memory, so that steady use allocates nothing.
func popFront[T any](queue *[]T) T {
	q := *queue
	first := q[0]
	if len(q) > 16 {
		*queue = q[1:]
	} else {
		*queue = q[:copy(q, q[1:])]
	}
	return first
}

// keepOut loses the processes whose request has not gone out.
func (q *processQueue) keepOut() { *q = processQueue{arrivals: q.arrivals[:q.out], out: q.out} }

// addReady adds a process that is a ready group by itself.
func (q *processQueue) addReady(now Time) {
	q.arrivals = slices.Insert(q.arrivals, len(q.arrivals)-q.forming, now)
	q.ready = append(q.ready, 1)
}

func (q *processQueue) addToOpen(now Time) {
	q.arrivals = slices.Insert(q.arrivals, q.openEnd, now)
	q.ready[q.open-1]++
	q.openEnd++
}

func (q *processQueue) sendOut() {
	q.out = popFront(&q.ready)
	if q.open = max(q.open-1, 0); q.open == 0 {
		q.openEnd = 0
	}
}

func (q *processQueue) takeNext() (arrived Time) {
	arrived = popFront(&q.arrivals)
	q.out--
	q.openEnd = max(q.openEnd-1, 0)
	return arrived
}

// arrive takes in a new process.
func (c *Context) arrive(atomic bool) {
	q, size := &c.slot.processes, c.settings.groupSize
	switch {
	case atomic || size == 1 && q.forming == 0:
		q.addReady(c.world.Now())
		if size > 1 {
			c.Rule(ruleAtomic)
		} else if c.slot.Phase != Idle {
			c.Rule(ruleWaitsItsTurn)
		}
	case q.open > 0 && q.ready[q.open-1] < size:
		q.addToOpen(c.world.Now())
		c.Rule(ruleJoinsGroup)
	default:
		c.form()
	}
	c.requestNext()
}

// form adds a process to the forming group.
func (c *Context) form() {
	q := &c.slot.processes
	q.arrivals = append(q.arrivals, c.world.Now())
	q.forming++
	switch {
	case q.forming >= c.settings.groupSize:
		c.Rule(ruleFillsGroup)
		c.CancelTimer(GroupTimer)
		q.ready, q.forming = append(q.ready, q.forming), 0
	case q.forming == 1:
		c.Rule(ruleStartsGroup)
		c.SetTimer(GroupTimer, c.settings.groupTimeout)
	default:
		c.Rule(ruleJoinsGroup)
	}
}

// closeGroup makes the forming group ready when its time is up.
func (c *Context) closeGroup() {
	q := &c.slot.processes
	c.Rule(ruleGroupTimeout)
	q.ready, q.forming = append(q.ready, q.forming), 0
	q.open, q.openEnd = len(q.ready), len(q.arrivals)
	c.requestNext()
}

// requestNext sends out the first ready group, unless a request is out already.
func (c *Context) requestNext() {
	if c.slot.Phase != Idle || len(c.slot.processes.ready) == 0 {
		return
	}
	c.slot.processes.sendOut()
	c.site.Clock++
	c.slot.Phase, c.slot.Request = Waiting, NewRequest(c.site.Clock, c.site.ID)
	c.stamp = c.site.Clock
	c.slot.Node.(Mutex).Request(c)
	c.restamp()
	c.settle()
}

// admit lets the next process of the request that is out into the critical section.
func (c *Context) admit() {
	c.world.Entered(c.resource, c.slot.processes.takeNext())
	c.SetTimer(HoldTimer, c.settings.hold)
}

// carryOn follows a process's leaving: the next of its group enters, or the node releases.
func (c *Context) carryOn() {
	if c.slot.processes.out > 0 {
		c.Rule(ruleNextInGroup)
		c.admit()
		return
	}
	if c.settings.stampsAll {
		c.site.Clock++
		c.restamp()
	}
	c.slot.Phase = Idle
	c.slot.Node.(Mutex).Release(c)
	c.slot.Request = NoRequest
	c.settle()
	c.requestNext()
}

// resumeFromLog goes on after a crash from what was on stable storage.
func (c *Context) resumeFromLog() {
	for t := range Timer(MaxTimers) {
		if c.site.Runs(c.resource, t) {
			c.world.StartTimer(c.resource, t, AsBefore)
		}
	}
	if c.slot.Phase == Inside {
		c.carryOn()
	}
}
