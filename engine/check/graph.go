package check

import (
	"encoding/binary"
	"slices"

	"conclave/engine"
)

// graph is the states, clocks aside, in which somebody is kept waiting, with the steps between them that can repeat.
type graph struct {
	cursor
	steps    *recurrence
	limit    int
	ids      numbering[string]
	vertices []vertex
	buffer   []byte
	closed   int // how many of them have their edges
}

type vertex struct {
	state  string
	edges  []edge
	duties []duty
}

type edge struct {
	move
	to      id
	entered bool
}

// duty is a message or a timer that is ready. A fair cycle does not leave it so all the way round.
type duty struct {
	source int32
	input  id
}

func newGraph(m *model, steps *recurrence, limit int) *graph {
	return &graph{cursor: cursor{model: m}, steps: steps, limit: limit, ids: numbering[string]{}}
}

// root returns the vertex of a state, or skip if no cycle that matters can pass through it.
func (g *graph) root(state row) id {
	g.set(state)
	g.look(0)
	if !g.open() || g.excused() || !slices.ContainsFunc(g.moves, func(mv move) bool { return g.steps.allows(&g.cursor, mv) }) {
		return skip
	}
	if g.timestamps == engine.ReadsRequests {
		g.forgetClocks(false)
	}
	return g.vertex()
}

// excused reports whether a fault is to blame for any waiting. An election should end in spite of a crash.
func (c *cursor) excused() bool { return c.partitioned || !c.election && c.traits&down != 0 }

// vertex numbers the cursor's state. Its encoding leaves out the last empty links, which an older row has no columns for.
func (g *graph) vertex() id {
	state := g.row
	for len(state) > 0 && state[len(state)-1] == 0 {
		state = state[:len(state)-1]
	}
	bytes := g.buffer[:0]
	for _, value := range state {
		bytes = binary.AppendUvarint(bytes, uint64(value))
	}
	g.buffer = bytes
	number, known := g.ids[string(bytes)]
	if !known {
		g.vertices = append(g.vertices, vertex{state: string(bytes)})
		number, _ = g.ids.number(g.vertices[len(g.vertices)-1].state)
	}
	return number
}

func (g *graph) load(v id) {
	g.row = g.row[:0]
	g.buffer = append(g.buffer[:0], g.vertices[v].state...)
	for bytes := g.buffer; len(bytes) > 0; {
		value, n := binary.Uvarint(bytes)
		g.row, bytes = append(g.row, id(value)), bytes[n:]
	}
	g.set(g.row)
}

func (g *graph) isFull() bool { return g.closed >= g.limit }

// close adds all that can follow the roots, until the graph is full. A cycle in part of it is a cycle all the same.
func (g *graph) close(meter *meter) error {
	for ; g.closed < len(g.vertices) && !g.isFull(); g.closed++ {
		if err := meter.tick(); err != nil {
			return err
		}
		g.load(id(g.closed))
		if g.lookInOrder(); g.open() {
			edges := g.edges()
			if len(edges) > 0 {
				g.vertices[g.closed].edges, g.vertices[g.closed].duties = edges, g.duties()
			}
		}
	}
	return nil
}

func (g *graph) edges() (edges []edge) {
	for _, mv := range g.moves {
		if !g.steps.allows(&g.cursor, mv) {
			continue
		}
		e := edge{move: mv}
		if mv.kind != lost {
			s := g.step(mv)
			// A clock that still counts never comes back.
			if s.oneWay || s.final || g.nodes[mv.node].locals[s.to].clock != g.localAt(mv.node).clock {
				continue
			}
			e.entered = s.entered
		}
		g.make(mv)
		e.to = g.vertex()
		g.undo()
		edges = append(edges, e)
	}
	return edges
}

// duties counts a running timer as ready even while it waits for the network to empty.
func (c *cursor) duties() (duties []duty) {
	for i := range int32(len(c.nodes)) {
		for _, in := range c.localAt(i).own {
			if c.inputs[in].isTimer() {
				duties = append(duties, duty{i, in})
			}
		}
	}
	for _, mv := range c.moves {
		if mv.isLocal() && mv.source != mv.node {
			duties = append(duties, duty{mv.source, mv.input})
		}
	}
	return duties
}
