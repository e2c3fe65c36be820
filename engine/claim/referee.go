package claim

import (
	"errors"
	"fmt"

	"conclave/engine"
)

// The most steps that are played to judge something.
const (
	MaxCaptionSteps   = 1_000_000
	MaxChallengeSteps = 5000
)

func replay(setup *engine.Setup) *engine.Sim {
	sim := engine.NewSim(setup)
	sim.KeepDetail()
	return sim
}

// Captions plays a run as far as its last claim, and returns the first that is unreadable or false. Claims that the run
// never comes to are an error only if it is meant to be whole.
func Captions(setup *engine.Setup, whole bool) error {
	sim := replay(setup)
	for position, a := range setup.Script {
		if a.Cue == nil {
			continue
		}
		for _, remark := range a.Cue.Expect {
			claims, err := Parse(remark.Text, setup)
			switch {
			case err != nil:
			case playPast(sim, position+1):
				err = claims.Check(sim)
			case whole:
				err = fmt.Errorf("the run does not come to this caption: it ends, or takes more than %d steps", MaxCaptionSteps)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", remark.Source, err)
			}
		}
	}
	return nil
}

// playPast plays until some actions of the script have been taken, and reports whether they have.
func playPast(sim *engine.Sim, actions int) bool {
	for len(sim.Taken()) < actions {
		if sim.Steps() >= MaxCaptionSteps || !sim.Step() {
			return false
		}
	}
	return true
}

// Opening returns the step at which a challenge passes to the student: the one after which its script is done.
func Opening(c *engine.Challenge) int {
	sim := engine.NewSim(c.Start)
	playPast(sim, len(c.Start.Script))
	return sim.Steps()
}

// Referee follows one run of a challenge, and judges its goal after every step from the opening on.
type Referee struct {
	goal    Claims
	sim     *engine.Sim
	opening int
	lacking error
}

// NewReferee returns the referee of a run that began as the challenge does.
func NewReferee(c *engine.Challenge, run *engine.Setup) (*Referee, error) {
	goal, err := Parse(c.Goal, c.Start)
	return &Referee{goal: goal, sim: replay(run), opening: Opening(c), lacking: errors.New("the challenge has not begun")}, err
}

// Judge returns nil if the goal has held at any moment up to a step, or else what it lacks.
func (r *Referee) Judge(step int) error {
	for r.lacking != nil && r.sim.Steps() < min(step, MaxChallengeSteps) && r.sim.Step() {
		if r.sim.Steps() > r.opening {
			r.lacking = r.goal.Check(r.sim)
		}
	}
	if r.lacking == nil && step < r.sim.Steps() {
		return errors.New("the goal is met later")
	}
	return r.lacking
}

// MetAt returns the first step after which the goal held, once Judge has found one.
func (r *Referee) MetAt() int { return r.sim.Steps() }
