package ricartagrawala

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	ids := demo.Ranked(setup)
	low, high := ids[0], ids[1]
	s := demo.Titled("Two requests cross")
	s.Each("request %v", high, low)
	s.Say(0.5, "%v and %v ask at once. Both requests bear the time 1, so the lower id is the older.", low, high)
	s.Say(1.5, "%v has replied to the older request, but %v puts off its own reply. Silence is how a node says no.", high, low)
	s.Say(3.5, "%v has left. The REPLY that it owed does the work of Lamport's RELEASE.", low)
	s.Say(5.5, "Each entry cost 2(N-1) = %d messages, and needed every node to be alive.", 2*(len(ids)-1))
	return s
}
