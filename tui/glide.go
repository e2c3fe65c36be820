package tui

import (
	"time"

	"conclave/engine"
)

const glideLength = 300 * time.Millisecond

// glide has the messages catch up with a step. The state has changed already, so no key waits for it.
type glide struct {
	span engine.Time // that the step crossed; negative for a step back
	left time.Duration
}

// lag returns how far the messages are behind the time on display. It slows down as it closes.
func (g glide) lag() engine.Time {
	share := float64(g.left) / float64(glideLength)
	return engine.Time(float64(g.span) * share * share)
}

// gliding returns a move of the cursor after which the messages glide from where they were.
func gliding(move func(*Model)) func(*Model) {
	return func(m *Model) {
		from := m.shownTime() - m.glide.lag()
		move(m)
		_, flying := m.scene().Flights()
		last := m.line.Last()
		if span := m.shownTime() - from; span != 0 && (flying > 0 || last != nil && last.Message != nil) {
			m.glide = glide{span, glideLength}
		}
	}
}
