package check

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"conclave/engine"
)

// director plays a run action by action. No event happens by itself between its actions.
type director struct {
	sim     *engine.Sim
	actions []engine.Action
}

// do takes an action as the next step.
func (d *director) do(a engine.Action) {
	d.actions = append(d.actions, a)
	d.sim.SetScript(append(slices.Clip(d.sim.Setup().Script), a))
	d.sim.Step()
}

// stopScript returns a copy of a run whose script ends at the present step.
func stopScript(sim *engine.Sim) (*engine.Sim, error) {
	sim = sim.Clone()
	// Insert drops all later captions, so the last one marks the present.
	if err := sim.Insert(engine.Action{Verb: engine.DoSay}); err != nil {
		return nil, err
	}
	script := sim.Setup().Script
	for script[len(script)-1].Verb != engine.DoSay {
		script = script[:len(script)-1]
	}
	sim.SetScript(script[:len(script)-1])
	return sim, nil
}

// silencing returns the actions that switch off whatever happens by chance.
func silencing(a *engine.Algorithm, settings *engine.Settings) (actions []engine.Action) {
	for _, setting := range []*engine.Setting{
		engine.LossSetting, engine.ThinkSetting, engine.ArrivalSetting, engine.MTTFSetting, engine.MTTRSetting, engine.PollSetting,
	} {
		if off, _ := setting.Parse(setting.Default); slices.Contains(a.AllSettings(), setting) && settings.Get(setting) != off {
			actions = append(actions, engine.Action{Verb: engine.DoSet, Setting: setting, Value: off})
		}
	}
	return actions
}

// calm brings a run to a state that the model can stand for. A pause is only a delay, and so is a partition under the
// recovery layer; polls, and repeats that the layer would discard, reach no handler.
func (d *director) calm() {
	for _, a := range silencing(d.sim.Setup().Algorithm, d.sim.Settings()) {
		d.do(a)
	}
	for _, node := range d.sim.Nodes() {
		if d.sim.Node(node).Paused {
			d.do(engine.Action{Verb: engine.DoResume, Node: node})
		}
	}
	if d.sim.Partitioned() && d.sim.Settings().Recovery() {
		d.do(engine.Action{Verb: engine.DoHeal})
	}
	wanted := map[int64]int{}
	for _, letter := range d.sim.Unhandled() {
		wanted[letter.Serial]++
	}
	flights, _ := d.sim.InFlight(math.MaxInt)
	for _, f := range flights {
		if wanted[f.Serial]--; wanted[f.Serial] < 0 {
			d.do(d.sim.ActionOn(engine.DoDrop, f))
		}
	}
}

// follow plays a path of the model that began at the director's present state.
func (d *director) follow(p *path) {
	m := p.model
	missing := map[int64]bool{}
	for _, letter := range d.sim.Unhandled() {
		missing[letter.Serial] = letter.Missing
	}
	play := func(moves []move) {
		for _, mv := range moves {
			if m.inputs[mv.input].isMessage() {
				d.takeMessage(m, mv, missing)
			} else {
				d.do(m.action(mv))
			}
		}
	}
	play(p.moves)
	if stem := len(d.actions); p.cycle != nil {
		play(p.cycle)
		d.actions = slices.Insert(d.actions, stem, engine.Action{Verb: engine.DoLoop})
	}
}

// action returns the action for a move that takes no message.
func (m *model) action(mv move) engine.Action {
	in := &m.inputs[mv.input]
	a := engine.Action{Verb: in.verb, Node: m.nodes[mv.node].id}
	if len(m.setup.Resources) > 1 && (in.verb == engine.DoFire || in.verb == engine.DoRequest) {
		a.Resource = m.setup.Resources[in.resource].Name
	}
	if in.verb == engine.DoFire && in.timer == engine.HoldTimer {
		a.Verb = engine.DoRelease
	} else if in.verb == engine.DoFire {
		a.Name = m.setup.Algorithm.TimerName(in.timer)
	}
	return a
}

// takeMessage delivers or drops the real message that stands where a move's does on its link.
func (d *director) takeMessage(m *model, mv move, wasMissing map[int64]bool) {
	from, to := m.inputs[mv.input].message.From, m.nodes[mv.node].id
	letters := slices.DeleteFunc(d.sim.Unhandled(), func(l engine.Letter) bool { return l.Message.From != from || l.To != to })
	if !m.fifo {
		slices.SortStableFunc(letters, func(a, b engine.Letter) int {
			a.Missing, b.Missing = wasMissing[a.Serial], wasMissing[b.Serial]
			return compareMessages(new(inputOf(a)), new(inputOf(b)))
		})
	}
	if int(mv.at) >= len(letters) {
		panic(failure{errDiverged})
	}
	letter, verb := letters[mv.at], engine.DoDeliver
	if letter.Missing {
		d.do(engine.Action{Verb: engine.DoFire, Node: from, Name: "retransmit"})
	}
	if mv.kind == dropped {
		verb = engine.DoDrop
	}
	name := m.setup.Algorithm.MessageType(letter.Message.Kind).Name
	d.do(d.sim.ActionOn(verb, engine.Flight{Serial: letter.Serial, From: from, To: to, Type: name}))
}

var errDiverged = errors.New("the run that the check found does not replay: the handlers depend on something " +
	"besides their node and their input, or on clocks that the algorithm's Timestamps says they ignore")

// confirm plays actions on a run whose script is done, and returns their events and the violation that they end in.
func confirm(sim *engine.Sim, actions []engine.Action, property engine.Property) ([]*engine.Event, *engine.Violation, error) {
	sim.SetScript(slices.Concat(sim.Setup().Script, actions))
	var events []*engine.Event
	var violations []engine.Violation
	for range actions {
		e := sim.Observe()
		if e == nil || e.Notice != nil {
			return nil, nil, cmp.Or(sim.Err(), errDiverged)
		}
		events, violations = append(events, e), e.Violations
	}
	for _, v := range slices.Concat(violations, sim.Violations()) {
		if v.Property == property {
			return events, &v, nil
		}
	}
	return nil, nil, errDiverged
}
