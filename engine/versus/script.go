package versus

import (
	"fmt"
	"slices"

	"conclave/engine"
)

// translate returns an action for an algorithm, unless it names a setting, timer or message that the algorithm lacks.
func translate(a engine.Action, to *engine.Algorithm) (translated engine.Action, known bool) {
	switch a.Verb {
	case engine.DoSet:
		setting, value, err := to.ParseSetting(a.Setting.Name, a.Value.Text)
		if err == nil {
			a.Setting, a.Value = setting, value
		}
		return a, err == nil
	case engine.DoFire:
		return a, a.Name == "" || slices.Contains(to.TimerNames(), a.Name)
	case engine.DoDeliver, engine.DoDrop, engine.DoDuplicate:
		return a, a.Name == "" || slices.Contains(to.MessageNames(), a.Name)
	default:
		return a, true
	}
}

// share gives both sides a script that was written for one, its owner. The title, the captions and the counts of steps
// are true of the owner alone, so the other side gets only the deeds, at the times at which the owner meets them.
func (p *Pair) share(from *engine.Setup, owner int) {
	own, other := p.Setups[owner], p.Setups[1-owner]
	var origins []int // of the owner's actions, in the script
	own.Title, own.Script = from.Title, p.filter(from.Script, owner, func(i int) bool {
		origins = append(origins, i)
		return true
	})
	timed := slices.Clone(from.Script)
	for i, at := range timesOf(own) {
		timed[origins[i]].Timed, timed[origins[i]].At = true, at
	}
	other.Title, other.Script = "", p.filter(timed, 1-owner, func(i int) bool {
		return !slices.Contains([]engine.Verb{engine.DoSay, engine.DoStep, engine.DoLoop}, timed[i].Verb)
	})
}

// filter returns the actions that a side knows and that are wanted. One that follows a dropped action inherits its time.
func (p *Pair) filter(script []engine.Action, side int, wanted func(position int) bool) (kept []engine.Action) {
	var latest, written engine.Time
	for i, a := range script {
		if a.Timed {
			latest = max(latest, a.At)
		}
		a, known := translate(a, p.Setups[side].Algorithm)
		if !known {
			p.noteOneSided(fmt.Sprintf("%q", untimed(a)), 1-side)
		} else if wanted(i) {
			if a.Timed || latest > written {
				a.Timed, a.At, written = true, latest, latest
			}
			kept = append(kept, a)
		}
	}
	return kept
}

func untimed(a engine.Action) engine.Action {
	a.Timed, a.At = false, 0
	return a
}

// timesOf returns, by position, the times of a script's actions, if it counts steps so that they cannot be read off.
func timesOf(setup *engine.Setup) map[int]engine.Time {
	times, script := map[int]engine.Time{}, setup.Script
	if !slices.ContainsFunc(script, func(a engine.Action) bool { return a.Verb == engine.DoStep }) {
		return times
	}
	for sim, next := engine.NewSim(setup), 0; sim.Steps() < rehearsal+len(script); {
		for next < len(script) && script[next].Verb == engine.DoStep {
			next++
		}
		if next == len(script) {
			break
		}
		if e := sim.Observe(); e == nil {
			break
		} else if e.Action != nil {
			times[next] = e.Time
			next++
		}
	}
	return times
}
