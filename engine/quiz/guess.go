package quiz

import (
	"slices"

	"conclave/engine"
	"conclave/engine/timeline"
)

// guesser thinks of what a student might expect of a step.
type guesser struct {
	sim    *engine.Sim
	step   *engine.Event
	view   engine.SlotView // of the step's node, before the step
	around []*engine.Event // nearby steps
	alike  []*engine.Event // those with the same trigger
}

func newGuesser(line *timeline.Timeline, next *engine.Event) *guesser {
	g := &guesser{sim: line.Sim(), step: next, view: line.Sim().Node(next.Node).Slots[next.Resource]}
	for _, way := range []timeline.Direction{timeline.Forward, timeline.Backward} {
		for e := range steps(line, next.Step+int(way), way, hindsight) {
			if !worthAsking(e) {
				continue
			}
			if g.around = append(g.around, e); triggerOf(e) == triggerOf(next) {
				g.alike = append(g.alike, e)
			}
		}
	}
	return g
}

// guesses returns moves, the most plausible first. Some may be right, or the same.
func (g *guesser) guesses(right move) (moves []move) {
	// What the same trigger leads to elsewhere in the run.
	topics := map[string]bool{topicOf(g.step): true}
	for _, e := range g.alike {
		if topic := topicOf(e); !topics[topic] && len(moves) < MaxChoices-2 {
			topics[topic] = true
			moves = append(moves, g.transposed(e))
		}
	}
	moves = append(moves, move{})
	if g.mayEnter() {
		moves = append(moves, move{enters: true})
	}
	// Half of the truth, another of the algorithm's messages, and the right message to the wrong nodes.
	if len(right.posts) > 1 {
		moves = append(moves, move{posts: right.posts[:1]})
	}
	others := g.otherMessages(right)
	first := min(1, len(others))
	moves = append(moves, others[:first]...)
	if len(right.posts) > 0 {
		last := right.posts[len(right.posts)-1]
		if wrong := g.mistaken(last.to); !wrong.Empty() {
			moves = append(moves, right.with(post{last.kind, wrong}))
		}
	}
	return append(moves, others[first:]...)
}

// mistaken returns other receivers than the right ones: one node for one, and several for several.
func (g *guesser) mistaken(right engine.Set) engine.Set {
	for _, to := range append([]engine.Set{g.someone()}, g.audiences(g.step)...) {
		if !to.Empty() && !same(to, right) && (to.Len() == 1) == (right.Len() == 1) {
			return to
		}
	}
	return engine.Set{}
}

func (g *guesser) mayEnter() bool {
	if g.sim.Setup().Algorithm.Family() != engine.MutualExclusion {
		return false
	}
	m := g.step.Message
	return g.step.Requested && g.view.Phase == engine.Idle ||
		g.view.Phase == engine.Waiting && m != nil && (m.Role == engine.Grants || m.Role == engine.Token)
}

// transposed returns what this node would do if it did as the node of another step.
func (g *guesser) transposed(e *engine.Event) move {
	m := move{enters: len(e.Entered) > 0 && (g.mayEnter() || g.view.Phase == engine.Waiting)}
	for _, p := range moveOf(e).posts {
		m = m.with(post{p.kind, g.audienceLike(e, p)})
	}
	return m
}

// otherMessages returns a move for each type of message that the right one lacks, those that suit the trigger first.
func (g *guesser) otherMessages(right move) (moves []move) {
	suited := []engine.Role{engine.Announces, engine.Asks, engine.Token, engine.Grants, engine.Reclaims, engine.Refuses}
	if m := g.step.Message; m != nil && (m.Role == engine.Asks || m.Role == engine.Reclaims) {
		suited = []engine.Role{engine.Grants, engine.Refuses, engine.Reclaims, engine.Token, engine.Announces, engine.Asks}
	}
	for _, role := range suited {
		for _, kind := range g.sim.Setup().Algorithm.Messages {
			if kind.Role != role || right.find(kind.Name) >= 0 {
				continue
			}
			if m := (move{}).with(post{kind.Name, g.usualAudience(kind.Name)}); !m.idle() {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

func (g *guesser) usualAudience(kind string) engine.Set {
	for _, e := range g.around {
		if m := moveOf(e); m.find(kind) >= 0 {
			return g.audienceLike(e, m.posts[m.find(kind)])
		}
	}
	return g.someone()
}

// audienceLike returns the nodes that stand to this step's node as a post's receivers stood to its sender.
func (g *guesser) audienceLike(e *engine.Event, p post) engine.Set {
	here := g.audiences(g.step)
	for i, to := range g.audiences(e) {
		if same(to, p.to) && !here[i].Empty() && (here[i].Len() == 1 || to.Len() > 1) {
			return here[i]
		}
	}
	return g.someone()
}

// audiences returns the groups that a step's node might write to, always in the same order: the message's sender, its
// quorum, everyone, the higher nodes, the lower nodes, and the next on the ring.
func (g *guesser) audiences(e *engine.Event) []engine.Set {
	var sender engine.Set
	if e.Message != nil {
		sender.Add(e.Message.From)
	}
	ring, self := g.sim.Nodes(), engine.SetOf(e.Node)
	everyone := engine.SetOf(ring...).Minus(self)
	next := engine.SetOf(ring[(slices.Index(ring, e.Node)+1)%len(ring)]).Minus(self)
	return []engine.Set{sender, g.sim.Setup().Quorums[e.Node].Minus(self), everyone, everyone.Above(e.Node), everyone.Below(e.Node), next}
}

// someone returns the one other node that is most on this node's mind.
func (g *guesser) someone() engine.Set {
	var candidates []engine.ID
	for _, r := range append([]engine.Request{g.view.Lock}, g.view.Queue...) {
		if r != engine.NoRequest {
			candidates = append(candidates, r.Node())
		}
	}
	if m := g.step.Message; m != nil {
		candidates = append(candidates, m.From)
	}
	for _, id := range slices.Concat(candidates, g.view.Toward.IDs(), g.view.WaitsFor.IDs(), g.view.Quorum.IDs(), g.sim.Nodes()) {
		if id != g.step.Node {
			return engine.SetOf(id)
		}
	}
	return engine.Set{}
}

func same(a, b engine.Set) bool { return a.Minus(b).Empty() && b.Minus(a).Empty() }
