package scenario

import (
	"fmt"

	"conclave/engine"
)

// maxEvents is the most events that a run played to its end may be expected to have: hours of computing.
const maxEvents = 1e11

// CheckLength refuses a setup from WithEnd whose run would be too long to wait for.
func CheckLength(setup *engine.Setup) error {
	if events := Events(setup); events > maxEvents {
		return fmt.Errorf("the run would have about %.0e events, and the limit is %.0e: end it sooner, or lighten the load", events, maxEvents)
	}
	return nil
}

// Events guesses how many events a setup from WithEnd has, from its starting settings.
func Events(setup *engine.Setup) float64 {
	n, until := float64(len(setup.Nodes)), float64(setup.Until)
	often := func(setting *engine.Setting) float64 {
		if mean := setup.Settings.Get(setting).Time; mean > 0 {
			return n * until / float64(mean)
		}
		return 0
	}
	arrivals := often(engine.ArrivalSetting)
	served := min(arrivals+often(engine.ThinkSetting), until/float64(Turn(setup.Settings)))
	events := n*(1+served+float64(len(setup.Script))+often(engine.MTTFSetting)) + arrivals + often(engine.PollSetting)
	if setup.Algorithm.Restless {
		events += float64(lastActive(setup)) / float64(max(roundTrip(setup.Settings)/2, 1))
	}
	return events
}

// lastActive returns the time up to which the load or the script keeps a run going.
func lastActive(setup *engine.Setup) (last engine.Time) {
	if setup.Settings.Loaded() {
		return setup.Until
	}
	for _, a := range setup.Script {
		last = max(last, a.At)
	}
	return min(last, setup.Until)
}

// Turn returns about how long one entry keeps the others out: its hold, and two messages.
func Turn(s *engine.Settings) engine.Time { return max(s.Get(engine.HoldSetting).Time+roundTrip(s), 1) }

func roundTrip(s *engine.Settings) engine.Time {
	delay := s.Get(engine.DelaySetting).Delay
	return delay.Low + delay.High + 2*delay.Mean
}
