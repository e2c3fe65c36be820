package quiz

import (
	"fmt"
	"slices"

	"conclave/engine"
	"conclave/engine/timeline"
)

// foresight is the effort that is spent on looking for an outcome.
const foresight = 4000

// reorders reports whether an action only brings a step forward, as chance might have.
func reorders(a *engine.Action) bool {
	return slices.Contains([]engine.Verb{engine.DoDeliver, engine.DoFire, engine.DoRelease, engine.DoLoop, engine.DoSay}, a.Verb)
}

// surprises reports whether a step is one that the class cannot foresee and that could change an outcome.
func surprises(e *engine.Event) bool {
	if e.Action != nil {
		return e.Notice == nil && !reorders(e.Action) && e.Action.Verb != engine.DoRequest
	}
	return e.Outcome == engine.Crashed || e.Outcome == engine.Restarted
}

// whoEnters asks which of several waiting nodes is next. It also returns the step before which not to try again.
func whoEnters(line *timeline.Timeline) (q *Question, until int) {
	sim := line.Sim()
	resource, waiting := contended(sim)
	if waiting == nil {
		return nil, 0
	}
	name, text := sim.Setup().Resources[resource].Name, "Who enters next?"
	if name != "" {
		text = "Who gets " + name + " next?"
	}
	ask := func(winner engine.ID, e *engine.Event, why string) (*Question, int) {
		q := among(winner, waiting, "nobody")
		q.Kind, q.Step, q.Settled, q.Why = NextEntry, line.Position(), e.Step, why
		q.Text = fmt.Sprintf("%s are waiting. %s", engine.SetOf(waiting...), text)
		return q, e.Step
	}
	var last *engine.Event
	for last = range steps(line, line.Position()+1, timeline.Forward, foresight) {
		switch winner := entrant(last, name); {
		case surprises(last), winner != engine.Nobody && (!slices.Contains(waiting, winner) || tied(line, last, name)):
			return nil, last.Step
		case winner != engine.Nobody:
			return ask(winner, last, last.Narration())
		}
		for _, v := range last.Violations {
			if v.Property == engine.Deadlock && !onlyCaptionsAfter(line, last) {
				return nil, last.Step // the script may yet break it
			}
			if v.Property == engine.Deadlock || v.Property == engine.Livelock {
				return ask(engine.Nobody, last, v.Text)
			}
		}
	}
	return nil, last.Step
}

func onlyCaptionsAfter(line *timeline.Timeline, e *engine.Event) bool {
	for later := range steps(line, e.Step+1, timeline.Forward, foresight) {
		if later.Caption() == "" {
			return false
		}
	}
	return true
}

// contended returns the first resource for which several live nodes wait, and those nodes.
func contended(sim *engine.Sim) (resource int, waiting []engine.ID) {
	for resource := range sim.Setup().Resources {
		waiting = waiting[:0]
		for _, id := range sim.Nodes() {
			if site := sim.Site(id); !site.Down && site.Unserved(resource) > 0 {
				waiting = append(waiting, id)
			}
		}
		if len(waiting) > 1 {
			return resource, waiting
		}
	}
	return 0, nil
}

func entrant(e *engine.Event, resource string) engine.ID {
	for _, entry := range e.Entered {
		if entry.Resource == resource {
			return entry.Node
		}
	}
	return engine.Nobody
}

// tied reports whether another node enters at the same moment as a step's own.
func tied(line *timeline.Timeline, first *engine.Event, resource string) bool {
	for e := range steps(line, first.Step+1, timeline.Forward, foresight) {
		if e.Time > first.Time {
			break
		}
		if other := entrant(e, resource); other != engine.Nobody && other != first.Node {
			return true
		}
	}
	return false
}

// whoLeads asks who will lead once the open election is over. It also returns the step before which not to try again.
func whoLeads(line *timeline.Timeline) (q *Question, until int) {
	sim := line.Sim()
	if !sim.ElectionOpen() || len(sim.Nodes()) < 2 {
		return nil, 0
	}
	leaders, how := engine.Set{}, map[engine.ID]string{}
	for _, id := range sim.Nodes() {
		if sim.Site(id).Leads() {
			leaders.Add(id)
		}
	}
	leading := sim.Setup().Algorithm.StateName(engine.Leader)
	var last *engine.Event
	for last = range steps(line, line.Position()+1, timeline.Forward, foresight) {
		switch {
		case surprises(last):
			return nil, last.Step
		case last.Node == engine.Nobody:
		case last.After[0] != leading:
			leaders.Remove(last.Node)
		case !leaders.Has(last.Node):
			leaders.Add(last.Node)
			how[last.Node] = fmt.Sprintf(" At t=%v: %s", last.Time, last.Narration())
		}
		if last.Election != nil {
			break
		}
	}
	if last.Election == nil || leaders.Empty() {
		return nil, last.Step
	}
	winner, why := leaders.Max(), fmt.Sprintf("%v leads.%s", leaders.Max(), how[leaders.Max()])
	if leaders.Len() > 1 {
		winner, why = engine.Nobody, fmt.Sprintf("%v lead side by side.%s", leaders, how[leaders.IDs()[0]])
	}
	q = among(winner, contenders(sim), "more than one node")
	q.Kind, q.Step, q.Settled, q.Why = NextLeader, line.Position(), last.Step, why
	q.Text = "An election is under way. Who will lead when it is over?"
	for i := range q.Choices[:len(q.Choices)-1] {
		q.Choices[i] += " alone" // or it would be right as well when several lead
	}
	return q, last.Step
}

// contenders returns the nodes, those that a student would first think of as the next leader first.
func contenders(sim *engine.Sim) []engine.ID {
	ranked := slices.Sorted(slices.Values(sim.Nodes()))
	starter := ranked[max(slices.IndexFunc(ranked, func(id engine.ID) bool { return sim.Site(id).Electing() }), 0)]
	slices.Reverse(ranked)
	return append([]engine.ID{ranked[0], starter}, ranked[1:]...)
}

// among returns a question whose choices are the winner and the first few others in order of id, then one more choice,
// which is right if nobody wins.
func among(winner engine.ID, candidates []engine.ID, otherwise string) *Question {
	var shown engine.Set
	for _, id := range append([]engine.ID{winner}, candidates...) {
		if id != engine.Nobody && shown.Len() < MaxChoices-1 {
			shown.Add(id)
		}
	}
	q := &Question{Node: engine.Nobody, Answer: shown.Len()}
	for id := range shown.All() {
		if id == winner {
			q.Answer = len(q.Choices)
		}
		q.Choices = append(q.Choices, "node "+id.String())
	}
	q.Choices = append(q.Choices, otherwise)
	return q
}
