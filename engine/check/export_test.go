package check

import "math"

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
