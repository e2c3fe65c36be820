package central

import (
	"slices"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	server := setup.Leader
	clients := slices.DeleteFunc(demo.Ranked(setup), func(id engine.ID) bool { return id == server })
	clients = clients[:min(len(clients), 3)]
	slices.Reverse(clients)
	s := demo.Titled("One queue, and one point of failure")
	for i, id := range clients {
		s.Do("at %v request %v", float64(i)/4, id)
	}
	if len(clients) > 1 {
		s.Say(1.75, "The server, %v, has granted the resource to %v. It serves in the order of arrival, whatever the ids.", server, clients[0])
	}
	done := 3*float64(len(clients)) + 1.5
	s.Say(done, "An entry costs 3 messages, however many nodes there are. Now the server crashes.")
	s.Do("kill %v", server)
	s.Do("request %v", clients[0])
	s.Say(done+2, "Nobody is inside, yet nobody can enter until the server is back.")
	s.Do("revive %v", server)
	s.Say(done+7.5, "The recovery layer has sent the lost REQUEST again.")
	return s
}
