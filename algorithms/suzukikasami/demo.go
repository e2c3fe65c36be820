package suzukikasami

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	holder := setup.Leader
	others := slices.DeleteFunc(demo.Ranked(setup), func(id engine.ID) bool { return id == holder })
	low, high := others[0], others[len(others)-1]
	s := demo.Titled("The token carries the queue")
	s.Set = map[string]string{"hold": "2"}
	s.Each("request %v", holder, high)
	if low != high {
		s.Do("at 0.25 request %v", low)
	}
	s.Say(1.5, "%v had the token, and entered with no message. Every node has noted in RN who else wants it.", holder)
	if low != high {
		s.Say(2.5, "%v asked first, but the queue is filled in id order. The token goes to %v, and carries the rest of the queue.", high, low)
	}
	s.Do("at 9 request %v", high)
	s.Say(9.5, "Fetching the token costs N = %d messages. %v kept it, so this entry is free.", len(setup.Nodes), high)
	return s
}
