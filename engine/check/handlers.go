package check

import (
	"fmt"
	"slices"

	"conclave/engine"
)

// step is what an input does to a node in one state.
type step struct {
	sends []send
	to    id
	// final says that the node has made its last request.
	final bool
	// entered says that a process got into the critical section.
	entered bool
	// oneWay says that the step uses up something that the bounds ration, so it is on no cycle.
	oneWay bool
	// possible says that the claims about commuting steps allow for this one.
	possible bool
}

// stepKey is what a step depends on.
type stepKey struct {
	local, input id
	nextAlive    int32
}

func (k stepKey) word() uint64 { return uint64(k.local)<<36 | uint64(k.input)<<8 | uint64(k.nextAlive) }

func stepKeyOf(word uint64) stepKey {
	return stepKey{id(word >> 36), id(word >> 8 & (1<<28 - 1)), int32(word & 0xFF)}
}

// failure carries a handler's error out of the search, by a panic.
type failure struct{ error }

// recorder is the world as a handler sees it during a check. Time stands still in it.
type recorder struct {
	model     *model
	nextAlive engine.ID
	outcome
}

// outcome is all that a handler did.
type outcome struct {
	site    *engine.Site
	letters []engine.Letter
	entered bool
}

func (*recorder) Now() engine.Time                  { return 0 }
func (*recorder) StopTimer(int, engine.Timer)       {}
func (*recorder) Left(int)                          {}
func (*recorder) Became(engine.State, engine.State) {}
func (r *recorder) Entered(int, engine.Time)        { r.entered = true }
func (r *recorder) NextAlive(engine.ID) engine.ID   { return r.nextAlive }

func (r *recorder) Send(to engine.ID, m engine.Message, resource int, stamp uint64) {
	if _, known := r.model.position[to]; !known {
		panic(fmt.Sprintf("it sent a message to %v, and there is no such node", to))
	}
	if int(m.Kind) >= len(r.model.setup.Algorithm.Messages) {
		panic(fmt.Sprintf("it sent a message of kind %d, which the algorithm's Messages do not name", m.Kind))
	}
	r.letters = append(r.letters, engine.Letter{To: to, Message: m, Resource: resource, Stamp: stamp})
}

func (r *recorder) StartTimer(_ int, t engine.Timer, _ engine.Time) {
	if t < engine.MaxTimers && int(t) >= len(r.model.setup.Algorithm.Timers) {
		panic(fmt.Sprintf("it set timer %d, which the algorithm's Timers do not name", t))
	}
}

// learn runs the real handler for a step, and remembers what it did.
func (m *model) learn(n *node, key stepKey) *step {
	before, in := n.locals[key.local], m.inputs[key.input]
	result, clock, shape := m.handleTwice(n, key)
	m.testTimestamps(n, key, trial{shape, result.letters})

	after := before.localKey
	s := step{entered: result.entered, oneWay: key.input == m.crash || key.input == m.revive}
	if !m.forever {
		s.oneWay = s.oneWay || s.entered || requested(n.shapeOf(key.local).site, result.site)
		if in.verb == engine.DoRequest || in.verb == engine.DoElect {
			after.left, s.oneWay = after.left-1, true
		}
	}
	// A node that hears of a request meant to follow its own has missed its place. Another order gives it a later one.
	if m.ordered && clock > before.clock {
		after.left = 0
	}
	after.clock, after.shape = clock, shape
	s.to = m.local(n, after)
	s.final = before.traits&^n.locals[s.to].traits&mayRequest != 0
	for _, letter := range result.letters {
		if before.timeless {
			letter.Stamp = 0
		}
		s.sends = append(s.sends, m.send(letter))
	}
	return n.steps.put(key.word(), s)
}

// handleTwice returns what a step does, with the node's new clock and shape.
func (m *model) handleTwice(n *node, key stepKey) (result outcome, clock uint64, shape id) {
	in := m.inputs[key.input]
	defer m.blame(n.id, func() string { return m.inWords(&in) })
	result, again := m.handle(n.siteOf(key.local), &in, key.nextAlive), m.handle(n.siteOf(key.local), &in, key.nextAlive)
	clock, clockAgain := result.site.Clock, again.site.Clock
	shape = m.shape(n, result.site)
	if clock != clockAgain || shape != m.shape(n, again.site) || !slices.EqualFunc(result.letters, again.letters, sameLetter) {
		panic("it is not deterministic: run twice on the same state, it did two different things")
	}
	return result, clock, shape
}

func sameLetter(a, b engine.Letter) bool { return inputOf(a).key() == inputOf(b).key() }

// requested reports whether a new request went out between two states of a node.
func requested(before, after *engine.Site) bool {
	for i, slot := range after.Slots {
		if slot.Phase == engine.Waiting && before.Slots[i].Phase != engine.Waiting {
			return true
		}
	}
	return false
}

// handle changes a site by an input.
func (m *model) handle(site *engine.Site, in *input, nextAlive int32) outcome {
	m.world.outcome, m.world.nextAlive = outcome{site: site}, m.nodes[nextAlive].id
	switch in.verb {
	case engine.DoDeliver:
		m.host.Deliver(site, in.message, in.resource, in.stamp)
	case engine.DoFire:
		m.host.Expire(site, in.resource, in.timer)
	case engine.DoRequest:
		m.host.Request(site, in.resource, false)
	case engine.DoElect:
		m.host.Elect(site)
	case engine.DoKill:
		m.host.Crash(site)
	default:
		m.host.Restart(site)
	}
	return m.world.outcome
}

// blame, deferred, turns a panic in an algorithm's code into a failure that names the node and the event.
func (m *model) blame(node engine.ID, event func() string) {
	if cause := recover(); cause != nil {
		panic(failure{&engine.HandlerError{Algorithm: m.setup.Algorithm.FullName(), Node: node, Event: event(), Cause: fmt.Sprint(cause)}})
	}
}

func (m *model) inWords(in *input) string {
	switch a := m.setup.Algorithm; in.verb {
	case engine.DoDeliver:
		return fmt.Sprintf("on %s from %v", a.MessageType(in.message.Kind).Name, in.message.From)
	case engine.DoFire:
		return "on the timer " + a.TimerName(in.timer)
	default:
		return fmt.Sprintf("on %q", in.verb)
	}
}

// catch, deferred, turns a failure into an error.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case failure:
		*err = cause.error
	default:
		panic(cause)
	}
}
