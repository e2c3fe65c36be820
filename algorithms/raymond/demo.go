package raymond

import (
	"math/bits"

	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

// demonstrate has the last two siblings of the default tree ask the root for the token.
func demonstrate(setup *engine.Setup) *demo.Script {
	position := len(setup.Nodes) &^ 1 // of the first sibling, counting from 1
	if position == len(setup.Nodes) && position > 2 {
		position -= 2
	}
	siblings := setup.Nodes[position-1 : min(position+1, len(setup.Nodes))]
	first, depth := siblings[0], bits.Len(uint(position))-1
	s := demo.Titled("Requests climb the tree, and the pointers turn")
	s.Each("request %v", siblings...)
	s.Say(0.5, "A node without the token knows only which neighbour lies on the way to it.")
	if depth > 1 {
		s.Say(1.5, "%v has queued both %s, and has sent one REQUEST for the two.", setup.Tree[first], engine.InWords(siblings))
	}
	s.Say(2*float64(depth)+0.5, "The token has reached %v, and turned each pointer on its way: they all lead to %v now.", first, first)
	return s
}
