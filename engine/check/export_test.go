package check

import (
	"context"
	"math"

	"conclave/engine"
)

// Ways returns options that each force one way of searching, whatever the size of the question.
func Ways() map[string]Options {
	const never = math.MaxInt64
	return map[string]Options{
		"as users have it": {},
		"full":             {Workers: 1, tuning: tuning{scoutAfter: never, forgetAfter: never, blocksPerWorker: 1}},
		"full, parallel":   {Workers: 3, tuning: tuning{scoutAfter: never, forgetAfter: never, blocksPerWorker: 1}},
		"forgetful":        {Workers: 2, tuning: tuning{scoutAfter: never, forgetAfter: 3, blocksPerWorker: 1}},
		"reduced":          {Workers: 2, tuning: tuning{scoutAfter: never, forgetAfter: never, trial: never, blocksPerWorker: 1}},
	}
}

// Scouting returns options with which random runs look ahead of a full search from its start.
func Scouting() Options {
	return Options{tuning: tuning{forgetAfter: math.MaxInt64, blocksPerWorker: 1}}
}

// Impatient returns options with which a search soon settles for the run that random ones have found.
func Impatient() Options {
	return Options{tuning: tuning{forgetAfter: math.MaxInt64, patience: 1, blocksPerWorker: 1}}
}

// Misdeclared says where a check finds an algorithm's Timestamps to be untrue, or returns "".
func Misdeclared(ctx context.Context, setup *engine.Setup, bounds engine.Bounds) string {
	o := Options{Bounds: bounds, MaxMemory: SafeMemory(), timestamps: setup.Algorithm.Timestamps}
	if _, doubt, _ := searchUnlessMisdeclared(engine.NewSim(setup), newMeter(ctx, o), o); doubt != nil {
		return doubt.where
	}
	return ""
}
