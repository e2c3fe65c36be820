package maekawa

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

const inquireTimer engine.Timer = 0

var auto = []string{"auto"}

var (
	groupSize = &engine.Setting{
		Name: "g", Help: "G, the size of a full group; auto is T over arrival", Type: engine.Count, Default: "3", Words: auto,
	}
	groupWait = &engine.Setting{
		Name: "group-timeout", Help: "T, the longest wait for a group to fill", Type: engine.Duration, Default: "auto", Words: auto,
	}
	inquireWait = &engine.Setting{
		Name: "inquire-timeout", Help: "how long a lock is held before INQUIRE", Type: engine.Duration, Default: "auto", Words: auto,
	}
)

// Grouped is √N/G, with the repair that only an older request can take a lock away.
var Grouped = defineGrouped(policy{timed: true}, engine.Algorithm{
	Title:   "√N/G",
	Summary: "Maekawa's quorums, with one request for a group of G processes. 3(K-1)/G messages.",
	Rules:   rulesWith(refuseAny, expire, reclaimOverdue, neverAsked),
	Demo:    demonstrateGroups,
})

// GroupedAsPublished lacks the repair.
var GroupedAsPublished = defineGrouped(policy{timed: true, published: true}, engine.Algorithm{
	Variant: "as-published", Title: "√N/G, as published", Flaw: engine.Livelock,
	Summary: "INQUIRE follows the time-out alone, so requests can trade locks for ever.",
	Rules:   rulesWith(refuseAny, reclaimBlindly, askedInVain),
	Demo:    demo.Fitted(demonstrateTrading),
})

func defineGrouped(p policy, a engine.Algorithm) *engine.Algorithm {
	a.Name, a.Messages, a.Timers = "sqrtn-g", messages, []string{inquireTimer: "inquire"}
	a.Settings, a.Grouping = []*engine.Setting{groupSize, groupWait, inquireWait}, grouping
	a.Rules = slices.Concat(engine.GroupRules, a.Rules)
	a.Bounds = engine.Bounds{Nodes: 3, Requests: 1}
	return define(p, a)
}

// contendAfterTimeout queues a request that finds the arbiter locked.
func (a *arbiter) contendAfterTimeout(c *engine.Context, r engine.Request) {
	c.Rule(refuseAny)
	a.queue.Insert(r)
	c.Send(r.Node(), failed.About(r))
	if a.state == overdue && a.olderIsQueued() {
		a.inquire(c, reclaimOverdue)
	}
}

// Timeout is the end of the time for which a lock is left alone.
func (a *arbiter) Timeout(c *engine.Context, _ engine.Timer) {
	switch {
	case a.published:
		a.inquire(c, reclaimBlindly)
	case a.olderIsQueued():
		a.inquire(c, reclaimOverdue)
	default:
		c.Rule(expire)
		a.state = overdue
	}
}

func (a *arbiter) olderIsQueued() bool { return len(a.queue) > 0 && a.queue[0] < a.lock }

func grouping(s *engine.Settings) (size int, timeout engine.Time) {
	timeout = s.Get(groupWait).Time
	if s.Get(groupWait).Word != "" {
		timeout = roundTrip(s)
	}
	size = s.Get(groupSize).Count
	if gap := s.Get(engine.ArrivalSetting).Time; s.Get(groupSize).Word != "" && gap > 0 {
		size = int(min(timeout/gap, engine.MaxCount))
	}
	return max(size, 1), timeout
}

func inquireTimeout(s *engine.Settings) engine.Time {
	if set := s.Get(inquireWait); set.Word == "" {
		return set.Time
	}
	size, _ := s.Group()
	hold := min(s.Get(engine.HoldSetting).Time, engine.Never/engine.Time(size)) // the product must not overflow
	return roundTrip(s) + engine.Time(size)*hold
}

// roundTrip is the paper's 2Δ+Γ+ε: twice the largest delay, no time to compute, and the smallest delay to spare.
func roundTrip(s *engine.Settings) engine.Time {
	delay := s.Get(engine.DelaySetting).Delay
	if delay.Mean > 0 {
		return 5 * delay.Mean
	}
	return 2*delay.High + delay.Low
}
