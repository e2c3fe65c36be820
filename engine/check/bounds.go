package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
)

const (
	// MaxNodes is the most nodes in a check.
	MaxNodes = 128
	// MaxBound is the most requests for a node, and the most faults of a kind.
	MaxBound = 100
)

// Suggested returns the bounds that a setup's algorithm suggests. Its choice of requesters is made for its own number
// of nodes and their usual quorums; in any other setup all nodes request.
func Suggested(setup *engine.Setup) engine.Bounds {
	b := setup.Algorithm.Bounds
	usual := engine.NewSetup(setup.Algorithm, engine.Numbered(max(b.Nodes, 1)))
	differs := func(node engine.ID) bool { return !slices.Equal(setup.Quorums[node].IDs(), usual.Quorums[node].IDs()) }
	if !slices.Equal(setup.Nodes, usual.Nodes) || slices.ContainsFunc(setup.Nodes, differs) {
		b.Requesters = nil
	}
	if b.Nodes = len(setup.Nodes); b.Requests == 0 {
		b.Requests = 1
	}
	return b
}

// Onward returns bounds for a check from a run's present state: only what is under way, or the suggested ones if
// nothing is.
func Onward(sim *engine.Sim) engine.Bounds {
	underWay := slices.ContainsFunc(sim.Nodes(), func(node engine.ID) bool {
		site := sim.Site(node)
		return traitsOf(site, 0)&(waiting|timing) != 0
	})
	if underWay || sim.ElectionOpen() {
		return engine.Bounds{Nodes: len(sim.Nodes())}
	}
	return Suggested(sim.Setup())
}

func validate(b engine.Bounds, a *engine.Algorithm, nodes []engine.ID) error {
	if len(nodes) > MaxNodes {
		return fmt.Errorf("a check takes at most %d nodes, and this has %d", MaxNodes, len(nodes))
	}
	if b.Requests == engine.Forever {
		if a.Family() == engine.Election {
			return errors.New("requests cannot go on for ever in an election: it would never end")
		}
		if a.Timestamps != engine.IgnoresClocks {
			return fmt.Errorf("requests cannot go on for ever in %s: its timestamps grow, so no state would come again", a.FullName())
		}
		b.Requests = 0
	}
	for i, bound := range []int{b.Requests, b.Crashes, b.Revivals, b.Drops} {
		if bound < 0 || bound > MaxBound {
			return fmt.Errorf("%s must be from 0 to %d, not %d", [...]string{"requests", "crashes", "revivals", "drops"}[i], MaxBound, bound)
		}
	}
	for _, node := range b.Requesters {
		if !slices.Contains(nodes, node) {
			return fmt.Errorf("requester %v is not a node: the nodes are %s", node, engine.InWords(nodes))
		}
	}
	return nil
}

// Describe puts bounds into words: "3 nodes, 1 request from each, no faults".
func Describe(b engine.Bounds, family engine.Family) string {
	request, who := "request", "each"
	if family == engine.Election {
		request = "election"
	}
	if len(b.Requesters) == 1 {
		who = b.Requesters[0].String()
	} else if b.Requesters != nil {
		who = "each of " + engine.InWords(b.Requesters)
	}
	requests := count(b.Requests, request, request+"s") + " from " + who
	switch b.Requests {
	case engine.Forever:
		requests = "requests for ever from " + who
	case 0:
		requests = "no new " + request + "s"
	}
	parts := []string{count(b.Nodes, "node", "nodes"), requests}
	for _, faults := range []string{count(b.Crashes, "crash", "crashes"), count(b.Revivals, "revival", "revivals"), count(b.Drops, "drop", "drops")} {
		if faults[0] != '0' {
			parts = append(parts, "up to "+faults)
		}
	}
	if len(parts) == 2 {
		parts = append(parts, "no faults")
	}
	return strings.Join(parts, ", ")
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// assumptions returns what a verdict about a run's future takes for granted.
func assumptions(sim *engine.Sim, b engine.Bounds) []string {
	settings, a := sim.Settings(), sim.Setup().Algorithm
	list := []string{"Links deliver in any order, after any delay."}
	if settings.FIFO() {
		list[0] = "Each link delivers in the order sent, after any delay."
	}
	switch {
	case a.Family() == engine.MutualExclusion:
		list = append(list, "A timer may fire at any moment.")
	case len(a.Timers) > 0:
		list = append(list, "A time-out fires only when no message is in flight.")
	}
	if b.Crashes+b.Drops > 0 || anyDown(sim) {
		if settings.Recovery() {
			list = append(list, "The recovery layer sends a lost message again, so a lost message is only a late one.")
		} else {
			list = append(list, "A message that is dropped, or reaches a node that is down, is lost for good.")
		}
	}
	if sim.Partitioned() {
		list = append(list, "The partition never heals.")
	}
	return append(list, "No message or timer that stays ready is put off for ever.")
}
