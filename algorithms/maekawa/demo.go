package maekawa

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

// demonstrate has the youngest request win one lock and fail at another, so that it must give the first back.
func demonstrate(setup *engine.Setup) *demo.Script {
	ids := demo.Ranked(setup)
	young := ids[len(ids)-1]
	members := setup.Quorums[young].Minus(engine.SetOf(young)).IDs()
	s := demo.Titled("A younger request gives way")
	if len(members) < 2 {
		s.Each("request %v", ids...)
		s.Say(0.5, "Each node has locked itself, and needs a lock that another holds.")
		s.Say(2.5, "%v, the youngest, had a FAILED and gave up its own lock. Only from 4 nodes on do INQUIRE and RELINQUISH cross a link.", young)
		return s
	}
	refuser, arbiter := members[0], members[1]
	requesters := []engine.ID{young, refuser}
	if rivals := usersOf(setup, arbiter).Minus(engine.SetOf(young, refuser, arbiter)); !rivals.Empty() {
		requesters = append(requesters, rivals.IDs()[0])
	}
	s.Each("request %v", requesters...)
	s.Say(0.5, "%v ask at once, each of its own quorum only. All bear the time 1, so %v is the youngest.", engine.SetOf(requesters...), young)
	s.Say(1.5, "%v locked for %v, then had an older request, and sends INQUIRE. %v was already locked, and sends %v FAILED.", arbiter, young, refuser, young)
	s.Say(2.5, "%v has failed at %v, so holding on to %v could only cause a deadlock. It sends RELINQUISH.", young, refuser, arbiter)
	s.Say(3.5, "%v has passed its lock to the older request. %v waits in its queue, and will have its turn.", arbiter, young)
	return s
}

func demonstrateCycle(setup *engine.Setup) *demo.Script {
	cycle := shortestCycle(setup)
	s := demo.Titled("Each holds a lock that another needs")
	s.Each("request %v", cycle...)
	s.Say(0.5, "%s have each locked themselves, and each needs the lock of the next.", engine.InWords(cycle))
	s.Say(2.5, "No rule takes a lock back, so they wait for ever. FAILED, INQUIRE and RELINQUISH exist to break this cycle.")
	return s
}

func demonstrateOvertaking(setup *engine.Setup) *demo.Script {
	cast, found := castOvertaking(setup)
	if !found {
		s := demonstrate(setup)
		s.Do("say No request was overtaken here, so the flaw stayed hidden. It shows with 4 nodes or more, in ascending order.")
		return s
	}
	s := demo.Titled("An overtaken request is never told")
	s.Each("request %v", slices.Compact([]engine.ID{cast.victim, cast.blocked, cast.overtaker, cast.arbiter})...)
	s.Say(1.5, "In the queue of %v, %v has overtaken %v. The printed rules send %v no FAILED.", cast.arbiter, cast.overtaker, cast.victim, cast.victim)
	s.Say(2.5, "%v thinks that it may yet win, so it keeps a lock that %v needs, in spite of an INQUIRE.", cast.victim, cast.blocked)
	s.Say(6.5, "Nobody will give way now. The repair is one more FAILED, to the request that is overtaken.")
	return s
}

// overtaking is the cast of the deadlock that the printed rules allow. All ask at once, so ids decide their ages.
type overtaking struct {
	arbiter   engine.ID // the youngest, which locks itself
	victim    engine.ID // first in the arbiter's queue, and first to all its other members
	overtaker engine.ID
	blocked   engine.ID // needs a lock of the victim's: the overtaker, or a node that holds a lock which that needs
}

func castOvertaking(setup *engine.Setup) (overtaking, bool) {
	for _, arbiter := range demo.Ranked(setup) {
		users := usersOf(setup, arbiter).Below(arbiter)
		for victim := range users.All() {
			for overtaker := range users.Below(victim).Minus(setup.Quorums[victim]).All() {
				cast := overtaking{arbiter: arbiter, victim: victim, overtaker: overtaker}
				if cast.blocked = cast.findBlocked(setup); cast.blocked != engine.Nobody {
					return cast, true
				}
			}
		}
	}
	return overtaking{}, false
}

func (o overtaking) findBlocked(setup *engine.Setup) engine.ID {
	quorums := setup.Quorums
	kept := quorums[o.victim].Minus(engine.SetOf(o.arbiter))
	if !quorums[o.overtaker].Shared(kept).Empty() {
		return o.overtaker
	}
	for id := range engine.SetOf(setup.Nodes...).Below(o.victim).Minus(kept).All() {
		own := quorums[id]
		if !own.Has(o.arbiter) && !own.Has(o.overtaker) && !own.Shared(kept).Empty() {
			return id
		}
	}
	return engine.Nobody
}

func demonstrateGroups(setup *engine.Setup) engine.Demo {
	busy, quiet := setup.Nodes[0], setup.Nodes[len(setup.Nodes)/2]
	s := demo.Titled("A full group, a time-out, and an atomic process")
	s.Do("request %v", busy)
	s.Do("at 0.5 request %v", busy)
	s.Do("at 1 request %v", busy)
	s.Say(1.5, "The third process filled the group on %v, and one request serves all three.", busy)
	s.Say(7.5, "Three entries cost %d messages: the price of one in Maekawa.", 3*(setup.Quorums[busy].Len()-1))
	s.Do("at 8 request %v", quiet)
	s.Say(11.5, "Nobody joined the group on %v, so it went out alone after T = 3. At light load, grouping only adds that wait.", quiet)
	s.Do("at 16 request %v", quiet)
	s.Do("at 17 request %v atomic", quiet)
	s.Say(17.5, "An atomic process cannot wait for a group. It went ahead of the one that came before it.")
	return s.Demo
}

// tradingPeriod is when the trading of locks repeats, with the default time-out of 6. A lock comes back 6 seconds
// after it is given to the arbiter's own node and 8 after it is given to another, and it goes to the two oldest
// requests in turn: every 8, 14 or 16 seconds.
const tradingPeriod = 112

func demonstrateTrading(setup *engine.Setup) *demo.Script {
	cycle := shortestCycle(setup)
	s := demo.Titled("Even the oldest request gives way, for ever")
	s.Each("request %v atomic", cycle...)
	s.Say(2.5, "%s have each locked themselves, and each has had a FAILED from the next.", engine.InWords(cycle))
	s.Say(6.5, "The locks timed out, and each node gave its own up: even %v, whose request is the oldest.", slices.Min(cycle))
	s.Say(20.5, "They only trade locks, and nobody ever holds a whole quorum. The repair: INQUIRE only for an older request.")
	s.Do("step")
	s.Do("loop")
	s.Do("at %v step", 20.5+tradingPeriod)
	return s
}

// usersOf returns the nodes whose quorums hold an arbiter.
func usersOf(setup *engine.Setup, arbiter engine.ID) (users engine.Set) {
	for _, id := range setup.Nodes {
		if setup.Quorums[id].Has(arbiter) {
			users.Add(id)
		}
	}
	return users
}

// shortestCycle returns the fewest nodes, from the first on, of which each has the next in its quorum.
func shortestCycle(setup *engine.Setup) []engine.ID {
	first := setup.Nodes[0]
	paths, seen := [][]engine.ID{{first}}, engine.SetOf(first)
	for i := 0; i < len(paths); i++ {
		members := setup.Quorums[paths[i][len(paths[i])-1]]
		if i > 0 && members.Has(first) {
			return paths[i]
		}
		for member := range members.Minus(seen).All() {
			paths = append(paths, append(slices.Clip(paths[i]), member))
		}
		seen.AddAll(members)
	}
	return setup.Nodes
}
