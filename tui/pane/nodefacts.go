package pane

import (
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/themes"
)

// standing is where another node stands with a node's request.
type standing uint8

const (
	unconcerned standing = iota
	unasked              // in the quorum, with no request out
	awaited
	granted
	refused
)

func standingOf(slot *engine.SlotView, other engine.ID) standing {
	switch {
	case slot.Refused.Has(other):
		return refused
	case slot.Granted.Has(other):
		return granted
	case slot.WaitsFor.Has(other):
		return awaited
	case slot.Quorum.Has(other):
		return unasked
	}
	return unconcerned
}

func (st standing) glyph() string {
	return [...]string{"", "○", "?", themes.Yes, themes.No}[st]
}

func (st standing) style(t *themes.Theme) themes.Style {
	return [...]themes.Style{{}, t.Accent, t.Warning, t.Good, t.Bad}[st]
}

// standings returns up to some of the nodes that a request concerns, each with its answer.
func standings(slot *engine.SlotView, most int, t *themes.Theme) (items []line) {
	var all engine.Set
	for _, set := range []engine.Set{slot.Quorum, slot.Granted, slot.Refused, slot.WaitsFor} {
		all.AddAll(set)
	}
	ids := slices.Collect(all.All())
	for _, run := range idRuns(ids, func(a, b engine.ID) bool { return standingOf(slot, a) == standingOf(slot, b) }) {
		if len(items) == most {
			return append(items, moreItems(len(ids)-slices.Index(ids, run.first), t))
		}
		if st := standingOf(slot, run.first); st == unasked {
			items = append(items, lineOf(run.String(), t.Text))
		} else {
			items = append(items, lineOf(run.String()+st.glyph(), st.style(t)))
		}
	}
	return items
}

// requestItems returns up to some of a queue's requests.
func requestItems(queue []engine.Request, most int, t *themes.Theme) (items []line) {
	for _, r := range queue[:min(most, len(queue))] {
		items = append(items, lineOf(r.String(), t.Waiting))
	}
	if len(queue) > most {
		items = append(items, moreItems(len(queue)-most, t))
	}
	return items
}

func moreItems(n int, t *themes.Theme) line { return lineOf("+"+strconv.Itoa(n)+" more", t.Muted) }

func requestLine(r engine.Request, style themes.Style) line {
	if r == engine.NoRequest {
		return nil
	}
	return lineOf(r.String(), style)
}

// nodeFaults returns what is wrong with a node, short of being down.
func (s *Scene) nodeFaults(v *engine.NodeView) (faults []line) {
	if v.Paused {
		faults = append(faults, lineOf(themes.Pause+" paused", s.Theme.Paused.Bold()))
	}
	if v.Slowed > 0 {
		faults = append(faults, lineOf("slow +"+v.Slowed.String(), s.Theme.Warning))
	}
	return faults
}

// deadlockedOn returns whom a node waits for, if it is on a deadlock's cycle.
func (s *Scene) deadlockedOn(id engine.ID) (engine.ID, bool) {
	for _, wait := range s.Diagnosis().Cycle {
		if wait.From == id {
			return wait.To, true
		}
	}
	return engine.Nobody, false
}

// leaderLine names whom a node takes for the coordinator, and shows if that node is down.
func (s *Scene) leaderLine(v *engine.NodeView) line {
	switch {
	case v.Down:
		return nil
	case v.Leader == engine.Nobody:
		return lineOf("none", s.Theme.Muted)
	case s.Sim.Has(v.Leader) && s.Sim.Site(v.Leader).Down:
		return lineOf(v.Leader.String()+themes.Crash, s.Theme.Down)
	}
	return lineOf(v.Leader.String(), s.Theme.Strong)
}

// tokenLine says that a node has the token, or in which direction it lies.
func (s *Scene) tokenLine(slot *engine.SlotView) line {
	switch {
	case slot.Token:
		return lineOf(themes.Token+" here", s.Theme.Token)
	case !slot.Toward.Empty():
		return lineOf(s.arrow()+" "+slot.Toward.String(), s.Theme.Text)
	}
	return nil
}

// resourceName returns a resource's name, or "" if the run has only one.
func (s *Scene) resourceName(resource int) string {
	if all := s.Sim.Setup().Resources; len(all) > 1 {
		return all[resource].Name
	}
	return ""
}

func (s *Scene) timeLeft(timer engine.TimerView) string { return seconds(max(timer.Due-s.Now(), 0)) }

// timerBar shows how much of a timer is left.
func (s *Scene) timerBar(timer engine.TimerView, width int) line {
	style := s.Theme.Warning
	if timer.Background {
		style = s.Theme.Muted
	}
	return bar(1-progress(timer.Since, timer.Due, s.Now()), width, style, s.Theme)
}

// ownTimer returns the first of a node's timers that the algorithm set.
func ownTimer(v *engine.NodeView) (engine.TimerView, bool) {
	for _, timer := range v.Timers {
		if !timer.Background {
			return timer, true
		}
	}
	return engine.TimerView{}, false
}
