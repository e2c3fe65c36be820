// Package algorithms is the catalogue. Each algorithm has a folder of its own, and one line here.
package algorithms

import (
	"conclave/algorithms/bully"
	"conclave/algorithms/central"
	"conclave/algorithms/changroberts"
	"conclave/algorithms/fastbully"
	"conclave/algorithms/lamport"
	"conclave/algorithms/maekawa"
	"conclave/algorithms/raymond"
	"conclave/algorithms/ricartagrawala"
	"conclave/algorithms/ring"
	"conclave/algorithms/suzukikasami"
	"conclave/algorithms/tokenring"
	"conclave/engine"
)

// Catalogue returns every algorithm in the order in which it is offered, each variant after its algorithm.
func Catalogue() engine.Catalogue {
	return engine.Catalogue{
		lamport.Algorithm,
		ricartagrawala.Algorithm,
		maekawa.Algorithm, maekawa.AsPublished, maekawa.NoInquire,
		maekawa.Grouped, maekawa.GroupedAsPublished,
		central.Algorithm,
		tokenring.Algorithm,
		suzukikasami.Algorithm,
		raymond.Algorithm,
		bully.Algorithm, bully.AlwaysWait,
		fastbully.Algorithm, fastbully.AsPublished,
		changroberts.Algorithm,
		ring.Algorithm,
	}
}
