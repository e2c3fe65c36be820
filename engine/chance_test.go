package engine

import (
	"math"
	"testing"
)

func TestExponentialHasTheRightShape(t *testing.T) {
	const draws = 200_000
	chance := newStream(1, forLoad, 1)
	above := map[float64]int{0.1: 0, 0.5: 0, 1: 0, 2.5: 0, 5: 0}
	for range draws {
		x := chance.exponential(Second).Seconds()
		for limit := range above {
			if x > limit {
				above[limit]++
			}
		}
	}
	for limit, count := range above {
		if got, want := float64(count)/draws, math.Exp(-limit); math.Abs(got-want) > 4*math.Sqrt(want/draws) {
			t.Errorf("%.4f of the draws are above %v means, not %.4f", got, limit, want)
		}
	}
}

func TestUniformDelayReachesBothEnds(t *testing.T) {
	chance, seen := newStream(1, forDelays, Nobody), map[Time]int{}
	for range 3000 {
		seen[chance.uniform(5, 7)]++
	}
	if len(seen) != 3 || min(seen[5], seen[6], seen[7]) < 900 {
		t.Errorf("delays of 5..7 came out as %v", seen)
	}
}
