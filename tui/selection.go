package tui

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"conclave/engine"
	"conclave/tui/pane"
)

// digitGap is the longest pause between two digits of one node's number.
const digitGap = 600 * time.Millisecond

// selection is what the user has picked out.
type selection struct {
	node     engine.ID
	previous engine.ID      // the node selected before, or engine.Nobody
	flight   *engine.Flight // or nil
	event    int            // in the space-time diagram, or 0
	resource int

	digits   string
	digitsAt time.Time
}

func newSelection(sim *engine.Sim) selection {
	return selection{node: sim.Setup().Nodes[0], previous: engine.Nobody}
}

func selectionEffects() effects {
	hasFlights := func(m *Model) error {
		_, total := m.scene().Flights()
		return unless(total > 0, "no message is in flight")
	}
	return effects{
		SelectNumber:   {do: (*Model).selectByNumber},
		SelectNext:     {do: func(m *Model) { m.selectAlong(+1) }},
		SelectPrevious: {do: func(m *Model) { m.selectAlong(-1) }},
		PickNext:       {do: func(m *Model) { m.pickAlong(+1) }, ready: hasFlights},
		PickPrevious:   {do: func(m *Model) { m.pickAlong(-1) }, ready: hasFlights},
		NextResource: {
			do:    func(m *Model) { m.resource = (m.resource + 1) % len(m.line.Setup().Resources) },
			suits: func(m *Model) bool { return len(m.line.Setup().Resources) > 1 },
		},
	}
}

func (m *Model) selectNode(id engine.ID) {
	if id != m.node {
		m.previous, m.node = m.node, id
	}
}

func (m *Model) selectAlong(by int) {
	nodes := m.line.Sim().Nodes()
	m.selectNode(nodes[around(slices.Index(nodes, m.node)+by, len(nodes))])
}

func around(i, n int) int { return (i%n + n) % n }

// selectByNumber reads the key as a node's number or, close on another digit, as its next digit. From the menu, where
// there is no digit, it lists the nodes.
func (m *Model) selectByNumber() {
	if _, err := strconv.Atoi(m.pressed); err != nil {
		m.open(nodeList(m, "Select a node", m.line.Sim().Nodes(), m.selectNode))
		return
	}
	candidates := []string{m.digits + m.pressed, m.pressed}
	if time.Since(m.digitsAt) > digitGap {
		candidates = candidates[1:]
	}
	m.digits, m.digitsAt = candidates[0], time.Now()
	for _, digits := range candidates {
		if id, err := strconv.ParseUint(digits, 10, 16); err == nil && m.line.Sim().Has(engine.ID(id)) {
			m.digits = digits
			m.selectNode(engine.ID(id))
			return
		}
	}
	m.refuse(fmt.Errorf("there is no node %s", m.pressed))
}

func nodeList(m *Model, title string, nodes []engine.ID, choose func(engine.ID)) *list {
	l := &list{title: title, verb: "choose"}
	for _, id := range nodes {
		l.items = append(l.items, item{text: "node " + id.String(), note: m.scene().Node(id).State, choose: func() { choose(id) }})
	}
	return l
}

func (m *Model) pickAlong(by int) {
	flights, _ := m.scene().Flights()
	i := m.pickedAmong(flights)
	if i < 0 && by < 0 {
		i = 0
	}
	m.pick(flights[around(i+by, len(flights))])
}

// pick selects a message, and pauses so that it is still there to be acted on.
func (m *Model) pick(f engine.Flight) { m.flight, m.playing = &f, false }

func (m *Model) pickedAmong(flights []engine.Flight) int {
	picked := pane.Scene{Flight: m.flight}
	return slices.IndexFunc(flights, func(f engine.Flight) bool { return picked.IsSelected(&f) })
}

// keepSelectionValid lets go of what is no longer there at the cursor.
func (m *Model) keepSelectionValid() {
	sim := m.line.Sim()
	if !sim.Has(m.node) {
		m.node = sim.Setup().Nodes[0]
	}
	if !sim.Has(m.previous) || m.previous == m.node {
		m.previous = engine.Nobody
	}
	if m.event > sim.Steps() {
		m.event = 0
	}
	if m.flight != nil {
		flights, _ := m.scene().Flights()
		i := m.pickedAmong(flights)
		if m.flight = nil; i >= 0 {
			m.flight = &flights[i]
		}
	}
}
