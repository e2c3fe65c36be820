package ring

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	live := slices.Clone(setup.Nodes)
	s := demo.Titled("Two nodes start at once")
	if top := slices.Max(live); len(live) > 2 {
		s.Do("kill %v", top)
		live = slices.DeleteFunc(live, func(id engine.ID) bool { return id == top })
	}
	first, second, lap := live[0], live[len(live)/2], float64(len(live))
	s.Each("elect %v", first, second)
	s.Say(0.5, "%v and %v each send a list round the ring, to collect the ids of the live nodes.", first, second)
	s.Say(lap+0.5, "Both lists have come back with the same ids, so both name %v.", slices.Max(live))
	s.Say(2*lap+0.5, "The second election did no harm, but doubled the cost: %d messages in all.", 4*len(live))
	return s
}
