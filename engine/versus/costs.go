package versus

import (
	"conclave/engine"
	"conclave/engine/timeline"
)

// Costs is what a side has spent and gained.
type Costs struct {
	Messages int64
	Entries  int64
	Seconds  float64 // spent in elections, or waiting by the processes that have entered
}

func costsOf(sim *engine.Sim) Costs {
	c, stats := Costs{Messages: sim.Counts().Total}, sim.Stats()
	if stats.MeanWait != nil {
		c.Entries, c.Seconds = *stats.Entries, *stats.MeanWait*float64(*stats.Entries)
	}
	if stats.MeanElectionTime != nil {
		c.Seconds = *stats.MeanElectionTime * float64(*stats.Elections)
	}
	return c
}

// Costs returns a side's costs at the cursor. An election that is under way counts up to a given time.
func (r *Race) Costs(side int, now engine.Time) Costs {
	line := r.Sides[side]
	c := costsOf(line.Sim())
	if line.Sim().ElectionOpen() {
		c.Seconds += (now - electionStart(line)).Seconds()
	}
	return c
}

func electionStart(line *timeline.Timeline) engine.Time {
	if step, found := line.FindMark(timeline.Backward, timeline.Election); found && !line.Last().ElectionBegan {
		return line.Event(step).Time
	}
	return line.Now()
}

// Finish returns a side's costs at the end of its run, or none if that is far off.
func (r *Race) Finish(side int) Costs {
	line, f := r.Sides[side], &r.finishes[side]
	if steps, complete := line.Length(); complete && steps <= timeline.SearchLimit && f.setup != line.Setup() {
		sim := engine.NewSim(line.Setup())
		sim.Advance(steps)
		*f = finish{line.Setup(), costsOf(sim)}
	}
	return f.Costs
}

type finish struct {
	setup *engine.Setup
	Costs
}
