package tokenring

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	ring := setup.Nodes
	near, next, far := ring[1], ring[2%len(ring)], ring[3%len(ring)]
	if far == near {
		far = next
	}
	s := demo.Titled("The token serves in ring order, and gets lost")
	s.Do("at 0.25 request %v", far)
	s.Do("at 0.5 request %v", near)
	s.Say(1.5, "%v asked first, but %v is inside: the token serves in ring order.", far, near)
	s.Do("at 2.5 drop %v->%v TOKEN", near, next)
	s.Say(2.5, "The token is lost. No node has it, and to %v that looks just like a slow ring.", far)
	s.Say(7.75, "The recovery layer of %v has sent the token again. With recovery=false, %v would wait for ever.", near, far)
	return s
}
