package tui

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/timeline"
)

// How playback spends the class's time, in seconds at pace 1.
const (
	dwell       = 0.3 // on each event, so that those of one moment can be told apart
	crossing    = 1.2 // on a message's usual delay
	longestWait = 3.0 // on any gap between events
)

const (
	frame       = time.Second / 30
	longestTick = 250 * time.Millisecond // a longer one means that the program was stopped
	tickBudget  = 2000                   // steps and messages in one frame, so that keys are heard at any pace
)

func paces() []float64 { return []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64, 256, 1024} }

// player is the state of playback.
type player struct {
	playing  bool
	progress float64 // from the step at the cursor to the next, 0 to 1
}

// tick is the passing of some time during playback.
type tick time.Duration

func playEffects() effects {
	return effects{
		Play:   {do: (*Model).play, ready: func(m *Model) error { return unless(!m.playing, "it is playing") }},
		Stop:   {do: func(m *Model) { m.playing = false }, ready: func(m *Model) error { return unless(m.playing, "it is paused") }},
		Faster: {do: func(m *Model) { m.changePace(+1) }},
		Slower: {do: func(m *Model) { m.changePace(-1) }},
	}
}

func (m *Model) play() {
	if !m.leadOn() {
		m.playing = true
	}
}

func (m *Model) changePace(by int) {
	all := paces()
	m.preferences.Pace = all[min(max(slices.Index(all, m.preferences.Pace)+by, 0), len(all)-1)]
	m.remember()
}

// moving reports whether playback has anything to do. A run that has come to rest while playing goes on by itself
// once the user acts.
func (m *Model) moving() bool {
	_, more := m.course().NextTime()
	return m.playing && more && len(m.dialogs) == 0
}

func (m *Model) keepTicking() {
	if !m.ticking && (m.moving() || m.glide.left > 0) {
		m.ticking = true
		since := time.Now()
		m.later(tea.Tick(frame, func(now time.Time) tea.Msg { return tick(now.Sub(since)) }))
	}
}

// advance plays on for the length of a tick. It stops at a caption and at a violation.
func (m *Model) advance(passed tick) {
	m.ticking, m.glide.left = false, max(m.glide.left-time.Duration(passed), 0)
	left := min(time.Duration(passed), longestTick).Seconds() * m.preferences.Pace
	for budget := tickBudget; budget > 0 && m.moving(); {
		if m.progress == 0 && m.pose() {
			return
		}
		length := m.stepLength()
		needed := (1 - m.progress) * length
		if left < needed {
			m.progress += left / length
			return
		}
		left, m.progress = left-needed, 0
		e := m.course().Step()
		if e == nil || holdsPlayback(e) {
			m.playing = false
			return
		}
		budget -= 1 + len(e.Sent)
	}
}

func holdsPlayback(e *engine.Event) bool {
	return timeline.MarkOf(e)&(timeline.Caption|timeline.Violation) != 0
}

// gap returns the simulated time until the next step.
func (m *Model) gap() engine.Time {
	if next, more := m.course().NextTime(); more {
		return next - m.course().Now()
	}
	return 0
}

// stepLength returns how long playback takes to reach the next step.
func (m *Model) stepLength() float64 {
	const crowd = 7 // with more nodes than this, there are too many events to dwell on each
	sim := m.line.Sim()
	glide := crossing * float64(m.gap()) / float64(usualDelay(sim))
	return min(glide, longestWait) + dwell*min(1, crowd/float64(len(sim.Nodes())))
}

// usualDelay returns the mean time that a message takes, or a second if it takes none.
func usualDelay(sim *engine.Sim) engine.Time {
	delay := sim.Settings().Get(engine.DelaySetting).Delay
	return cmp.Or(delay.Mean, (delay.Low+delay.High)/2, engine.Second)
}

// shownTime returns the time on display, which runs ahead of the last step's while messages glide.
func (m *Model) shownTime() engine.Time {
	return m.course().Now() + engine.Time(m.progress*float64(m.gap()))
}
