package tui

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/check"
	"conclave/themes"
)

const checkRefresh = 200 * time.Millisecond

// inquiry is a check that is running in the background. The run can be used meanwhile.
type inquiry struct {
	from   int // the step that it began at
	bounds string
	states atomic.Int64
	stop   context.CancelFunc
}

func checkEffect() effect {
	return effect{
		do:     (*Model).startCheck,
		oneRun: true,
		suits:  func(m *Model) bool { return m.options.MayCompute },
		ready:  func(m *Model) error { return unless(m.inquiry == nil, "a check is running") },
	}
}

func (m *Model) startCheck() {
	sim := m.line.Sim().Clone()
	ctx, stop := context.WithCancel(context.Background())
	q := &inquiry{from: sim.Steps(), stop: stop}
	options := check.Options{
		Bounds:   check.Onward(sim),
		Workers:  max(runtime.GOMAXPROCS(0)-1, 1), // one core is left for the screen
		Progress: func(p check.Progress) { q.states.Store(p.States) },
	}
	options.Bounds.Nodes = len(sim.Nodes())
	q.bounds = check.Describe(options.Bounds, m.algorithm().Family())
	m.inquiry, m.playing = q, false
	m.later(func() tea.Msg {
		defer stop()
		result, err := check.From(ctx, sim, options)
		return report(func(m *Model) { m.finishCheck(q, result, err) })
	})
	m.watchCheck(q)
}

// watchCheck has the screen redrawn for as long as a check runs.
func (m *Model) watchCheck(q *inquiry) {
	if m.inquiry == q {
		m.later(tea.Tick(checkRefresh, func(time.Time) tea.Msg { return report(func(m *Model) { m.watchCheck(q) }) }))
	}
}

func (m *Model) stopCheck() {
	if m.inquiry != nil {
		m.inquiry.stop()
		m.inquiry = nil
	}
}

func (q *inquiry) notice(m *Model) notice {
	return notice{themes.Pending, fmt.Sprintf("Trying every ordering from event %d (%s): %d states so far. %s stops.",
		q.from, q.bounds, q.states.Load(), m.options.Keys.key(Dismiss)), plain}
}

func (m *Model) finishCheck(q *inquiry, result *check.Result, err error) {
	if m.inquiry != q {
		return
	}
	m.inquiry = nil
	switch {
	case err != nil:
		m.refuse(fmt.Errorf("cannot check: %w", err))
	case result.Verdict == check.Holds:
		m.flash = notice{themes.Yes, fmt.Sprintf("Every property holds in all %d states that can follow event %d (%s).", result.States, q.from, q.bounds), good}
	case result.Verdict == check.Incomplete:
		m.refuse(fmt.Errorf("the check has no answer after %d states: %s", result.States, result.Stopped))
	default:
		m.loadCounterexample(q.from, result.Counterexample)
	}
}

func (m *Model) loadCounterexample(from int, found *check.Counterexample) {
	failure := strings.ReplaceAll(string(found.Violation.Property), "-", " ")
	if p := found.Violation.Property; p == engine.Exclusion || p == engine.Agreement {
		failure = "a violation of " + failure
	}
	m.line.Load(found.Setup, fmt.Sprintf("%s, found from event %d", failure, from))
	m.seek(from)
	m.flash = notice{themes.No, fmt.Sprintf("The check found a way to %s from here. It is branch %d: press %s to step through it.",
		failure, m.line.Branch().Number, m.options.Keys.key(Forward)), alarm}
}
