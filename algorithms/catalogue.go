// Package algorithms is the catalogue. Each algorithm has a folder of its own, and one line here.
package algorithms

import (
	"conclave/algorithms/ricartagrawala"
	"conclave/engine"
)

// Catalogue returns every algorithm in the order in which it is offered, each variant after its algorithm.
func Catalogue() engine.Catalogue {
	return engine.Catalogue{
		ricartagrawala.Algorithm,
	}
}
