package lamport

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	ids := demo.Ranked(setup)
	low, high := ids[0], ids[1]
	s := demo.Titled("Timestamps decide, not who asked first")
	s.Do("request %v", high)
	s.Do("at 0.5 request %v", low)
	s.Say(0.5, "%v asked first, but %v has not heard of it. Both requests bear the time 1, so the lower id is the older.", high, low)
	s.Say(2.25, "%v has heard from everyone, and still waits: a REPLY is no permission, and (1,%v) heads its queue.", high, low)
	s.Say(6.75, "The RELEASE of %v let %v in. Each entry cost 3(N-1) = %d messages.", low, high, 3*(len(ids)-1))
	return s
}
