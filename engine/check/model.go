package check

import (
	"slices"

	"conclave/engine"
)

// id numbers the things of one kind in the order in which they were first seen.
type id = int32

// row is one state of the system. Its columns are the nodes' local states, the faults used so far, and the contents of
// each link that has ever carried a message. An empty link is 0.
type row []id

// fault is a kind of step that the bounds ration.
type fault int

const (
	crashes fault = iota
	revivals
	drops
	faultKinds
)

// model is a system whose states and steps are numbered as they are first needed.
type model struct {
	setup  *engine.Setup
	host   *engine.Host
	world  recorder
	apart  func(a, b engine.ID) bool
	budget [faultKinds]id

	election, fifo, recovery bool
	stampsAll                bool // every message carries its sender's clock
	forever, partitioned     bool
	loses                    bool // a message can be lost at a node that is down

	nodes    []node // in ring order
	position map[engine.ID]int32
	links    []link
	columns  map[[2]int32]int32 // of the link between two nodes
	inputs   []input
	inputIDs numbering[inputKey]

	crash, revive id     // inputs
	encoding      []byte // room for a site's

	// timestamps is what the handlers are taken to read of the clocks.
	timestamps engine.TimestampUse
	// renumbers says that clocks are forgotten after the last request.
	renumbers bool
	// ordered says that each node's starting clock fixes its request's place among all.
	ordered bool
	// commuting is nil unless the search is a reduced one.
	commuting *commuting

	// frozen says that workers share the model, so that whatever it does not know yet must wait.
	frozen bool
	// mostHeads is the most messages that may arrive next on one link.
	mostHeads int
}

// node is all that is known of one node.
type node struct {
	id      engine.ID
	locals  []local
	steps   memo[step]
	sources columnSet // its own column, and those of the links to it
	earlier columnSet // the sources of the nodes before it

	shapes    []*shape
	shapeIDs  numbering[string]
	localIDs  numbering[localKey]
	forgotten memo[id]
	trials    trials
}

// columnSet holds some of the first 64 columns. The others are in no set.
type columnSet uint64

func only(column int32) columnSet { return 1 << uint32(column) }

// newModel returns the model of what can follow a run's present state, and that state.
func newModel(sim *engine.Sim, o Options) (*model, row) {
	setup, bounds := *sim.Setup(), o.Bounds
	setup.Settings = sim.Settings()
	m := &model{
		setup: &setup, position: map[engine.ID]int32{}, columns: map[[2]int32]int32{}, inputIDs: numbering[inputKey]{},
		election: setup.Algorithm.Family() == engine.Election, fifo: setup.Settings.FIFO(), recovery: setup.Settings.Recovery(),
		stampsAll: setup.Settings.Get(engine.ClockSetting).Word == "events", forever: bounds.Requests == engine.Forever,
		partitioned: sim.Partitioned(), timestamps: o.timestamps, renumbers: o.timestamps == engine.ReadsRequests,
		budget: [faultKinds]id{id(bounds.Crashes), id(bounds.Revivals), id(bounds.Drops)},
	}
	if m.recovery {
		m.budget[drops] = 0 // a lost message is only a late one, and any message may be late
	}
	m.world.model = m
	m.host = engine.NewHost(m.setup, &m.world)
	m.crash, m.revive = m.input(input{verb: engine.DoKill}), m.input(input{verb: engine.DoRevive})

	sides := map[engine.ID]int{}
	for i, name := range sim.Nodes() {
		sides[name], m.position[name] = sim.Node(name).Side, int32(i)
		m.nodes = append(m.nodes, node{
			id: name, sources: only(int32(i)), earlier: only(int32(i)) - 1,
			shapeIDs: numbering[string]{}, localIDs: numbering[localKey]{},
			trials: trials{map[renamedShape]id{}, map[trialKey]trial{}},
		})
	}
	m.loses = !m.recovery && (bounds.Crashes > 0 || anyDown(sim))
	m.apart = func(a, b engine.ID) bool { return sides[a] != sides[b] }
	return m, m.present(sim, bounds)
}

func anyDown(sim *engine.Sim) bool {
	return slices.ContainsFunc(sim.Nodes(), func(node engine.ID) bool { return sim.Site(node).Down })
}

func (m *model) present(sim *engine.Sim, bounds engine.Bounds) row {
	state := make(row, m.firstLink())
	ignoresClocks := m.timestamps == engine.IgnoresClocks
	for i := range m.nodes {
		n := &m.nodes[i]
		site := sim.Site(n.id).Clone()
		key := localKey{clock: site.Clock, timeless: ignoresClocks}
		if bounds.Requesters == nil || slices.Contains(bounds.Requesters, n.id) {
			key.left = int32(bounds.Requests)
		}
		key.shape = m.shape(n, site)
		state[i] = m.local(n, key)
	}
	for _, letter := range sim.Unhandled() {
		if ignoresClocks {
			letter.Stamp = 0
		}
		s := m.send(letter)
		state = m.widen(state)
		state[s.column], _ = m.push(s.column, state[s.column], s.message)
	}
	c := cursor{model: m, row: state}
	c.forgetIfNoneWillRequest()
	return c.row
}

func (m *model) faultColumn(f fault) int32 { return int32(len(m.nodes) + int(f)) }

func (m *model) firstLink() int { return len(m.nodes) + int(faultKinds) }

func (m *model) link(column int32) *link { return &m.links[int(column)-m.firstLink()] }

// width returns the number of columns.
func (m *model) width() int { return m.firstLink() + len(m.links) }

// widen gives a row the columns of the links that have been found since it was made.
func (m *model) widen(state row) row { return append(state, make(row, m.width()-len(state))...) }

// values returns how many values a column is known to take.
func (m *model) values(column int) int {
	switch {
	case column < len(m.nodes):
		return len(m.nodes[column].locals)
	case column < m.firstLink():
		return int(m.budget[column-len(m.nodes)]) + 1
	default:
		return len(m.link(int32(column)).contents)
	}
}

// mostMoves bounds the number of moves of any state made of known parts.
func (m *model) mostMoves() int {
	const perResource = 1 + 16 // a request, and the timers
	return len(m.nodes)*(1+perResource*len(m.setup.Resources)) + 2*len(m.links)*m.mostHeads
}

// fingerprint sums a state's contents, not their numbers, which depend on the order of discovery. Ties between equally
// short runs are broken by it, so that the answer is the same for any number of workers.
func (m *model) fingerprint(state row) (sum uint64) {
	for column, value := range state {
		switch {
		case column < len(m.nodes):
			sum += m.nodes[column].fingerprint(value)
		case column < m.firstLink():
			sum += mix(uint64(column), uint64(value))
		default:
			sum += m.link(int32(column)).contents[value].fingerprint
		}
	}
	return sum
}

func mix(a, b uint64) uint64 {
	x := (a*golden ^ b) * golden
	return (x ^ x>>31) * golden
}

func mixText(text []byte) (sum uint64) {
	for _, b := range text {
		sum = mix(sum, uint64(b)+1)
	}
	return sum
}
