package bully

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(alwaysWaits bool) func(*engine.Setup) *demo.Script {
	return func(setup *engine.Setup) *demo.Script {
		ids, n := demo.Ranked(setup), len(setup.Nodes)
		lowest, heir, top := ids[0], ids[n-2], ids[n-1]
		s := demo.Titled("The coordinator crashes, and comes back")
		s.Do("kill %v", top)
		s.Do("elect %v", lowest)
		if n > 2 {
			s.Say(1.5, "Every live node above %v has answered it, and has started an election of its own.", lowest)
		}
		s.Say(10, "%v is the highest alive, but cannot know it: it must wait out t2 for %v.", heir, top)
		s.Say(22.5, "%v leads, at a cost of N²-N-1 = %s. Now %v restarts.", heir, demo.Messages(n*n-n-1), top)
		s.Do("revive %v", top)
		if alwaysWaits {
			s.Say(32, "%v knows that no node is higher, and waits out t2 all the same.", top)
			s.Say(44, "%v leads again, 20 seconds later than in plain Bully.", top)
		} else {
			s.Say(24, "%v took the lead back at once, though %v was doing the job: hence the name.", top, heir)
		}
		return s
	}
}
