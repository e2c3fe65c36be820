package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"conclave/engine"
)

// Options says what to explore, and with what means.
type Options struct {
	Bounds    engine.Bounds  // its Nodes is not read
	Random    int            // sample this many runs; 0 tries every one
	Workers   int            // 0 means one for each core
	MaxMemory int64          // bytes that the whole program may hold; 0 means SafeMemory
	Progress  func(Progress) // called some ten times a second, on the goroutine of the check

	tuning     tuning
	timestamps engine.TimestampUse // what the handlers are taken to read of the clocks
}

// Verdict is a check's answer.
type Verdict string

// The verdicts.
const (
	Holds      Verdict = "holds"
	Violated   Verdict = "violated"
	Incomplete Verdict = "incomplete"
)

// Result is what a check found.
type Result struct {
	Verdict     Verdict
	Bounds      engine.Bounds
	Assumptions []string // sentences
	Progress
	Stopped        string // why it is incomplete: "it was interrupted"
	Counterexample *Counterexample
}

// Counterexample is a run that violates a property.
type Counterexample struct {
	Violation engine.Violation
	Steps     int  // to the violation, or to the cycle
	Cycle     int  // steps that then repeat for ever
	Shortest  bool // no run within the bounds violates the property in fewer steps

	Actions []engine.Action // untimed, to be taken from where the check began
	Events  []*engine.Event // one for each action
	Setup   *engine.Setup   // the whole run: its script is what came before the check, then the actions
}

// Run checks a setup from its start, and ignores its script and its times. In an election, the first step kills the
// coordinator. A done context or the memory limit gives an incomplete result; an error is bad bounds or a handler's
// failure.
func Run(ctx context.Context, setup *engine.Setup, o Options) (*Result, error) {
	if err := validate(o.Bounds, setup.Algorithm, setup.Nodes); err != nil {
		return nil, err
	}
	setup = setup.WithScript(nil)
	for _, a := range silencing(setup.Algorithm, setup.Settings) {
		setup.Settings = setup.Settings.With(a.Setting, a.Value)
	}
	origin := engine.NewSim(setup)
	d := &director{sim: origin.Clone()}
	kills := setup.Algorithm.Family() == engine.Election && setup.Leader != engine.Nobody
	if kills {
		d.do(engine.Action{Verb: engine.DoKill, Node: setup.Leader})
	}
	result, err := explore(ctx, origin, d, len(d.actions), o)
	if err == nil && kills {
		result.Assumptions = slices.Insert(result.Assumptions, 0, fmt.Sprintf("The coordinator, %v, crashes first, beyond any crash in the bounds.", setup.Leader))
	}
	return result, err
}

// From checks all that can follow a run's present state, without the rest of its script. It does not change the run,
// but reads it: on another goroutine, give it a Clone. Onward suggests bounds.
func From(ctx context.Context, sim *engine.Sim, o Options) (*Result, error) {
	if err := validate(o.Bounds, sim.Setup().Algorithm, sim.Nodes()); err != nil {
		return nil, err
	}
	origin, err := stopScript(sim)
	if err != nil {
		return nil, err
	}
	d := &director{sim: origin.Clone()}
	d.calm()
	return explore(ctx, origin, d, 0, o)
}

// explore checks what can follow the director's present state, which some steps have led to from the origin.
func explore(ctx context.Context, origin *engine.Sim, d *director, steps int, o Options) (result *Result, err error) {
	if err := d.sim.Err(); err != nil {
		return nil, err
	}
	defer catch(&err)
	o.Bounds.Nodes = len(d.sim.Nodes())
	if o.MaxMemory == 0 {
		o.MaxMemory = SafeMemory()
	}
	meter := newMeter(ctx, o)
	found, err := searchWarily(d.sim, meter, o)
	meter.Depth += steps
	result = &Result{Verdict: Holds, Bounds: o.Bounds, Assumptions: assumptions(d.sim, o.Bounds), Progress: meter.Progress}
	switch {
	case found != nil:
		result.Verdict = Violated
		if result.Counterexample, err = counterexample(origin, d, found); err != nil {
			return nil, err
		}
		result.Counterexample.Steps += steps
	case errors.Is(err, errEndlessClocks):
		return nil, err
	case err != nil:
		result.Verdict, result.Stopped = Incomplete, whyStopped(err, meter.untraced)
	}
	return result, nil
}

func whyStopped(err error, untraced engine.Property) string {
	why := err.Error()
	if errors.Is(err, context.Canceled) {
		why = "it was interrupted"
	} else if errors.Is(err, context.DeadlineExceeded) {
		why = "it ran out of time"
	}
	if untraced != "" {
		why += fmt.Sprintf(" while it traced the run to a violation (%s)", untraced)
	}
	return why
}

// search returns a violation, or else why it could not rule one out.
func search(sim *engine.Sim, meter *meter, o Options) (*path, error) {
	if o.Random > 0 {
		return sample(sim, meter, o)
	}
	if cmp.Or(o.tuning, defaultTuning).trial > 0 {
		// A violation may be near although the proof is out of reach.
		if err := prove(sim, meter, o); !errors.Is(err, errUnproved) && !errors.Is(err, errMemory) {
			return nil, err
		}
	}
	return exhaust(sim, meter, o)
}

func counterexample(origin *engine.Sim, d *director, found *path) (*Counterexample, error) {
	d.follow(found)
	events, violation, err := confirm(origin, d.actions, found.property)
	if err != nil {
		return nil, err
	}
	setup := *origin.Setup()
	setup.Until = engine.Never
	return &Counterexample{
		Violation: *violation, Steps: len(found.moves), Cycle: len(found.cycle), Shortest: found.shortest,
		Actions: d.actions, Events: events, Setup: &setup,
	}, nil
}
