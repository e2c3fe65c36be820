package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"conclave/themes"
)

// legWork is how much of a journey is done between two looks at the keys: about a frame's time.
const legWork = 4096

// trip is the replay that makes a jump quick: a timeline's or a race's.
type trip interface {
	Go(work int) (arrived bool)
	Done() float64
}

// journey is a jump that takes too long for one frame. The cursor stays until it arrives, and moving or acting
// meanwhile calls it off.
type journey struct {
	trip
	goal   string // in words that follow "On the way"
	from   moment
	arrive func()
}

// approach pauses, and does something as soon as a position is quick to reach.
func (m *Model) approach(position int, arrive func()) {
	if m.duel != nil {
		m.setOut(m.duel.Approach(position), "", arrive)
	} else if far := m.line.Approach(position); far != nil {
		m.setOut(far, fmt.Sprint(" to event ", position), arrive)
	} else {
		m.player, m.journey = player{}, nil
		arrive()
	}
}

func (m *Model) setOut(way trip, goal string, arrive func()) {
	m.player, m.journey = player{}, &journey{way, goal, m.moment(), arrive}
	m.travel(m.journey)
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
	if m.journey != nil && (m.playing || m.journey.from != m.moment()) {
		m.journey = nil
	}
}

func (j *journey) notice(m *Model) notice {
	return notice{themes.Pending, fmt.Sprintf("On the way%s: %.0f%%. %s stops.", j.goal, 100*j.Done(), m.options.Keys.key(Dismiss)), plain}
}
