package engine

import (
	"fmt"
	"slices"
)

type scriptState struct {
	next      int // the position of the next action
	stepsLeft int // of the step action in progress
	lastDeed  int // the position after the last action that is not a caption

	// Where the run stands, in the script's own terms.
	actionTime Time // of the last action
	mark       int  // the count of events when the present time began, or at the last action if that was later

	loop    *loopStart
	notices []Notice
}

// Notice is an action that changed nothing, and why.
type Notice struct {
	Action Action
	Time   Time
	Reason string
}

func (n Notice) String() string {
	text := fmt.Sprintf("%q changed nothing at time %v: %s", n.Action, n.Time, n.Reason)
	if n.Action.Source != "" {
		return n.Action.Source + ": " + text
	}
	return text
}

// Notices returns the actions so far that changed nothing.
func (s *Sim) Notices() []Notice { return s.script.notices }

// SetScript gives the run another script, which must begin with the actions that it has already taken.
func (s *Sim) SetScript(script []Action) {
	s.setup = s.setup.WithScript(script)
	s.script.lastDeed = len(script)
	for s.script.lastDeed > 0 && script[s.script.lastDeed-1].IsCaption() {
		s.script.lastDeed--
	}
	s.aim()
}

// Insert makes an action the next step. The script's later actions still follow; its later captions and its loop,
// which may now be false, are dropped. Setup then returns a setup that replays to the same run, in which all earlier
// steps are as they were. An action that does not apply now is refused, and nothing changes.
func (s *Sim) Insert(a Action) error {
	if err := s.CanApply(a); err != nil {
		return err
	}
	a.Timed = a.Timed && a.At > s.now
	state := &s.script
	done, later := s.withoutForecasts()
	switch {
	case state.stepsLeft > 0 && state.stepsLeft == done[len(done)-1].Count:
		// The step action found nothing to run, but it may have moved the time on.
		done = done[:len(done)-1]
		a.Timed, a.At = true, max(a.At, s.now)
	case state.stepsLeft > 0:
		done[len(done)-1].Count -= state.stepsLeft
		later = slices.Insert(later, 0, Action{Verb: DoStep, Count: state.stepsLeft})
	case s.events > state.mark:
		done = append(done, Action{Verb: DoStep, Count: s.events - state.mark, Timed: s.now > state.actionTime, At: s.now})
	}
	state.next, state.stepsLeft, state.mark, state.actionTime = len(done), 0, s.events, s.now

	// An action for a later time goes among the script's own.
	position := 0
	for a.Timed && a.At > s.now && position < len(later) && (!later[position].Timed || later[position].At <= a.At) {
		position++
	}
	s.SetScript(slices.Concat(done, slices.Insert(later, position, a)))
	return nil
}

// withoutForecasts splits the script at the cursor, and takes out what a change to the run may make false: the
// claims so far, the later captions, and the loop.
func (s *Sim) withoutForecasts() (done, later []Action) {
	script, next := s.setup.Script, s.script.next
	isLoop := func(a Action) bool { return a.Verb == DoLoop }
	done = WithoutClaims(script[:next])
	if i := slices.IndexFunc(done, isLoop); i >= 0 {
		// A caption takes the loop's place, so that the steps keep their numbers.
		done[i].Verb, done[i].Text, s.script.loop = DoSay, "A loop began here, until the run was changed.", nil
	}
	return done, Without(script[next:], func(a Action) bool { return a.IsCaption() || isLoop(a) })
}

// aim sets the horizon from the script's next action.
func (s *Sim) aim() {
	state := &s.script
	if state.stepsLeft == 0 && state.loop != nil && s.scriptDone() {
		s.closeLoop()
	}
	s.attentive = state.stepsLeft > 0 || s.watch.restless || s.host.family == Election
	switch {
	case s.stopped != Running || s.watch.restless && s.atRest():
		s.horizon = 0
	case state.stepsLeft > 0:
		s.horizon = s.setup.Until
	case state.next == len(s.setup.Script):
		s.horizon = s.setup.Until
	case s.setup.Script[state.next].Timed:
		s.horizon = min(s.setup.Script[state.next].At, s.setup.Until)
	default:
		s.horizon = 0
	}
}

// upcomingAction returns the action at a position of the script, unless the run ends before it.
func (s *Sim) upcomingAction(position int) *Action {
	if s.stopped != Running || position == len(s.setup.Script) {
		return nil
	}
	if a := &s.setup.Script[position]; !a.Timed || a.At <= s.setup.Until {
		return a
	}
	return nil
}

// runScript moves the script on when no event comes first. A step action is not a step itself.
func (s *Sim) runScript() (more, acted bool) {
	state := &s.script
	a := s.upcomingAction(state.next)
	if a == nil {
		return false, false
	}
	if a.Timed {
		s.now = max(s.now, a.At)
	}
	state.next++
	state.stepsLeft, state.actionTime = 0, s.now
	if a.Verb == DoStep {
		state.stepsLeft = a.Count
	} else {
		s.act(a)
	}
	state.mark = s.events
	s.aim()
	return true, a.Verb != DoStep
}

func (s *Sim) act(a *Action) {
	s.asides++
	s.doing = activity{what: acting}
	if s.seen != nil {
		s.seen.Action = a
	}
	switch err := s.CanApply(*a); {
	case err != nil:
		s.refuse(*a, err.Error())
	case a.IsCaption():
	case a.Verb == DoLoop:
		s.note(Handled, "The steps from here repeat for ever.", Nobody)
		s.script.loop = &loopStart{*a, s.fingerprint(), s.ledger.entries, s.events}
	default:
		s.events, s.asides = s.events+1, s.asides-1
		s.watch.lastActive = s.now
		s.watch.forgiveEffort()
		s.apply(a)
		if s.host.family == Election {
			s.watchElection()
		}
	}
}

func (s *Sim) refuse(a Action, reason string) {
	notice := Notice{a, s.now, reason}
	s.script.notices = append(s.script.notices, notice)
	if s.seen != nil {
		s.seen.Notice = &notice
	}
}

// NextTime returns the time of the next step, and false if the run is over.
func (s *Sim) NextTime() (Time, bool) {
	now, first := s.now, s.queue.first(s.now)
	due := s.queue.store[first].due
	if first != 0 && due < s.horizon {
		return due, true
	}
	for position := s.script.next; ; position++ {
		a := s.upcomingAction(position)
		if a == nil {
			return 0, false
		}
		if a.Timed {
			now = max(now, a.At)
		}
		if a.Verb != DoStep {
			return now, true
		}
		if first != 0 && due < s.setup.Until {
			return due, true
		}
	}
}

// scriptDone reports whether the script has nothing left but captions.
func (s *Sim) scriptDone() bool { return s.script.next >= s.script.lastDeed }
