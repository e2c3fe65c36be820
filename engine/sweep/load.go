package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/scenario"
)

// supplyLoads remakes, with a load, the points of each target in which nothing would happen.
func (p *planner) supplyLoads(byTarget [][]*point) (err error) {
	longest := engine.Time(0)
	for _, at := range slices.Concat(byTarget...) {
		longest = max(longest, scenario.Turn(at.setup.Settings))
	}
	for i, points := range byTarget {
		if slices.ContainsFunc(points, (*point).hasWork) {
			continue
		}
		family := p.bare[i].Algorithm.Family()
		load := slices.DeleteFunc(loadFor(family, longest), func(flag string) bool { return p.isChosen(i, assignmentOf(flag).Name) })
		if len(load) == 0 {
			continue
		}
		p.note("with no script and no load, %v gets --set %s", family, strings.Join(load, " --set "))
		if byTarget[i], err = p.pointsOf(i, load); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) isChosen(target int, name string) bool {
	return p.axis(name) >= 0 ||
		slices.ContainsFunc(p.spec.Flags.Set, func(flag string) bool { return assignmentOf(flag).Name == name }) ||
		slices.ContainsFunc(p.bare[target].Given, func(s *engine.Setting) bool { return s.Name == name })
}

// hasWork reports whether a script or a load makes requests or elections. Crashes alone make no requests.
func (at *point) hasWork() bool {
	s := at.setup
	on := func(setting *engine.Setting) bool { return s.Settings.Get(setting).Time > 0 }
	return len(s.Script) > 0 || on(engine.ThinkSetting) || on(engine.ArrivalSetting) ||
		on(engine.MTTFSetting) && s.Algorithm.Family() == engine.Election
}

// loadFor returns a load under which the group as a whole is equally busy at any size. Requests take up to a third of
// the time; the crashes at five nodes are those that fit the election paper.
func loadFor(family engine.Family, turn engine.Time) []string {
	if family == engine.Election {
		return []string{"poll=100", "mttf=2000*nodes", "mttr=180"}
	}
	return []string{fmt.Sprintf("arrival=%.0f*nodes", max(math.Ceil(turn.Seconds()*10/3), 10))}
}

// endRuns gives an end time to the runs that would have none, and refuses one that is too long.
func (p *planner) endRuns() error {
	for _, at := range p.points {
		if ended, added := scenario.WithEnd(at.setup); added {
			at.setup = ended
			p.note("with no --until, each run ends at time %v", ended.Until)
		}
		if err := scenario.CheckLength(at.setup); err != nil {
			return err
		}
		at.cost = scenario.Events(at.setup)
	}
	return nil
}
