package claim

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
)

// Fact is something that a statement can be about.
type Fact struct {
	Name, Takes string
	kind        kind
	read        func(*engine.Sim, about) []string
}

// Usage returns how the fact is written: "sent [TYPE]".
func (f *Fact) Usage() string { return strings.TrimSpace(f.Name + " " + f.Takes) }

const (
	takesNode = "N"
	takesLink = "[A->B]"
	takesType = "[TYPE]"
)

// Facts holds every fact. Those of a node's lock, queue and permissions are about the first resource.
var Facts = []Fact{
	{"inside", "", nodes, nodesWhere(func(v engine.NodeView) bool { return v.State == engine.Inside.String() })},
	{"waiting", "", nodes, ofResult(func(r engine.Result) []string { return words(r.Waiting) })},
	{"down", "", nodes, nodesWhere(func(v engine.NodeView) bool { return v.Down })},
	{"blocked", "", nodes, ofResult(func(r engine.Result) []string {
		return wordsOf(r.Blocked, func(b engine.Block) string { return b.Node.String() })
	})},
	{"token", "", nodes, nodesWhere(func(v engine.NodeView) bool { return v.Slots[0].Token })},
	{"leaders", "", nodes, nodesWhere(func(v engine.NodeView) bool { return !v.Down && v.Leader == v.ID })},
	{"entered", "", sequence, ofResult(func(r engine.Result) []string {
		return wordsOf(r.Entries, func(e engine.Entry) string { return e.Node.String() })
	})},
	{"violated", "", properties, ofResult(func(r engine.Result) []string {
		return wordsOf(r.Violations, func(v engine.Violation) string { return string(v.Property) })
	})},
	{"quiet", "", yesOrNo, func(s *engine.Sim, _ about) []string {
		return []string{map[bool]string{true: "yes", false: "no"}[s.Quiet()]}
	}},

	{"state", takesNode, state, ofNode(func(v engine.NodeView) []string { return []string{v.State} })},
	{"clock", takesNode, number, ofNode(func(v engine.NodeView) []string { return count(v.Clock) })},
	{"stamp", takesNode, number, ofNode(func(v engine.NodeView) []string { return count(v.Slots[0].Request.Clock()) })},
	{"leader", takesNode, nodes, ofNode(func(v engine.NodeView) []string {
		return words(slices.DeleteFunc([]engine.ID{v.Leader}, func(id engine.ID) bool { return id == engine.Nobody }))
	})},
	{"quorum", takesNode, nodes, ofNode(func(v engine.NodeView) []string { return words(v.Slots[0].Quorum.IDs()) })},
	{"granted", takesNode, nodes, ofNode(func(v engine.NodeView) []string { return words(v.Slots[0].Granted.IDs()) })},
	{"refused", takesNode, nodes, ofNode(func(v engine.NodeView) []string { return words(v.Slots[0].Refused.IDs()) })},
	{"lock", takesNode, nodes, ofNode(func(v engine.NodeView) []string { return requesters(v.Slots[0].Lock) })},
	{"queue", takesNode, sequence, ofNode(func(v engine.NodeView) []string { return requesters(v.Slots[0].Queue...) })},

	{"time", "", number, func(s *engine.Sim, _ about) []string { return []string{s.Now().String()} }},
	{"sent", takesType, number, sent},
	{"flying", takesLink + " " + takesType, number, flying},
	{"resent", "", number, func(s *engine.Sim, _ about) []string { return measure(s.Counts().Retransmissions) }},
	{"entries", "", number, func(s *engine.Sim, _ about) []string { return measure(s.Stats().Entries) }},
	{"messages-per-entry", "", number, func(s *engine.Sim, _ about) []string { return measure(s.Stats().MessagesPerEntry) }},
	{"last-wait", "", number, ofResult(func(r engine.Result) []string {
		return ofLast(r.Entries, func(e engine.Entry) []string { return []string{(e.Entered - e.Requested).String()} })
	})},
	{"election-time", "", number, ofResult(func(r engine.Result) []string {
		return ofLast(r.Elections, func(e engine.ElectionRecord) []string { return []string{(e.End - e.Start).String()} })
	})},
	{"election-messages", "", number, ofResult(func(r engine.Result) []string {
		return ofLast(r.Elections, func(e engine.ElectionRecord) []string { return count(e.Messages) })
	})},
}

func factNames() []string { return wordsOf(Facts, func(f Fact) string { return f.Name }) }

func nodesWhere(test func(engine.NodeView) bool) func(*engine.Sim, about) []string {
	return func(s *engine.Sim, _ about) []string {
		return words(slices.DeleteFunc(slices.Sorted(slices.Values(s.Nodes())), func(id engine.ID) bool { return !test(s.Node(id)) }))
	}
}

func ofNode(read func(engine.NodeView) []string) func(*engine.Sim, about) []string {
	return func(s *engine.Sim, a about) []string { return read(s.Node(a.node)) }
}

func ofResult(read func(engine.Result) []string) func(*engine.Sim, about) []string {
	return func(s *engine.Sim, _ about) []string { return read(s.Result()) }
}

func ofLast[T any](list []T, read func(T) []string) []string {
	if len(list) == 0 {
		return nil
	}
	return read(list[len(list)-1])
}

func requesters(requests ...engine.Request) (ids []string) {
	for _, r := range requests {
		if r != engine.NoRequest {
			ids = append(ids, r.Node().String())
		}
	}
	return ids
}

func sent(s *engine.Sim, a about) []string {
	if a.message == "" {
		return count(s.Counts().Total)
	}
	return count(s.Counts().ByType[a.message])
}

func flying(s *engine.Sim, a about) []string {
	flights, _ := s.InFlight(math.MaxInt)
	return count(len(slices.DeleteFunc(flights, func(f engine.Flight) bool {
		return a.message != "" && f.Type != a.message || a.node != engine.Nobody && (f.From != a.node || f.To != a.to)
	})))
}

func count[N int | int64 | uint64](n N) []string { return words([]N{n}) }

// measure gives a number, if there is one, to two decimal places.
func measure[N int64 | float64](n *N) []string {
	if n == nil {
		return nil
	}
	return []string{strconv.FormatFloat(math.Round(float64(*n)*100)/100, 'f', -1, 64)}
}
