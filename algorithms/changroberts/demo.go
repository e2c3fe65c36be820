package changroberts

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	ring, n, top := setup.Nodes, len(setup.Nodes), slices.Max(setup.Nodes)
	first, lap := ring[(slices.Index(ring, top)+1)%n], float64(n)
	s := demo.Titled("The worst case for one initiator")
	s.Do("elect %v", first)
	s.Say(0.5, "%v comes just after the highest id, so its election has the longest way to go.", first)
	s.Say(lap-0.5, "Only now has the election reached %v. Its id must still go all the way round.", top)
	s.Say(2*lap-0.5, "%v has its own id back, so it has won. One more lap tells the others.", top)
	s.Say(3*lap-0.5, "That took 3N-1 = %d messages, one after another.", 3*n-1)
	return s
}
