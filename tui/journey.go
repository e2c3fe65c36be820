package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"conclave/engine/timeline"
	"conclave/themes"
)

// legWork is how much of a journey is done between two looks at the keys: about a frame's time.
const legWork = 4096

// journey is a jump that takes too long for one frame. The cursor stays until it arrives, and moving or acting
// meanwhile calls it off.
type journey struct {
	*timeline.Trip
	step   int
	from   moment
	arrive func()
}

// approach pauses, and does something as soon as a step is quick to reach.
func (m *Model) approach(step int, arrive func()) {
	m.player, m.journey = player{}, nil
	if !m.immediate && m.duel == nil { // a race's positions are not one timeline's steps
		if trip := m.line.Approach(step); trip != nil {
			m.journey = &journey{trip, step, m.moment(), arrive}
			m.travel(m.journey)
			return
		}
	}
	arrive()
}

func (m *Model) travel(j *journey) {
	switch {
	case m.journey != j:
	case j.Go(legWork):
		m.journey = nil
		j.arrive()
	default:
		m.later(func() tea.Msg { return report(func(m *Model) { m.travel(j) }) })
	}
}

func (m *Model) keepJourneyValid() {
	if m.journey != nil && (m.playing || m.duel != nil || m.journey.from != m.moment()) {
		m.journey = nil
	}
}

func (j *journey) notice(m *Model) notice {
	return notice{themes.Pending, fmt.Sprintf("On the way to event %d: %.0f%%. %s stops.", j.step, 100*j.Done(), m.options.Keys.key(Dismiss)), plain}
}
