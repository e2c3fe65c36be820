package algorithms_test

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"testing"

	"conclave/algorithms/quorum"
	"conclave/engine"
	"conclave/engine/scenario"
)

var sizes = []int{3, 4, 5, 6, 7, 8, 11, 13, 20, 21, 31, 57, 64, 65, 100}

func playLines(t *testing.T, target string, n int, lines ...string) engine.Result {
	t.Helper()
	result := play(t, build(t, target, scenario.Overrides{Nodes: strconv.Itoa(n), Do: lines}))
	if len(result.Violations) > 0 {
		t.Errorf("%s, N=%d, %q: %s", target, n, lines, result.Violations[0].Text)
	}
	return result
}

func TestCostOfAnUncontendedEntry(t *testing.T) {
	for _, n := range append([]int{2, 273, engine.MaxNodes}, sizes...) {
		k, depth := len(quorum.For(n)[0]), bits.Len(uint(n))-1
		for _, row := range []struct {
			target               string
			node, messages, wait int
		}{
			{"lamport", 1, 3 * (n - 1), 2},
			{"ricart-agrawala", 1, 2 * (n - 1), 2},
			{"maekawa", n, 3 * (k - 1), 2},
			{"sqrtn-g", n, 3 * (k - 1), 2 + 3},
			{"central", 1, 3, 2},
			{"central", n, 0, 0},
			{"token-ring", n, n, n - 1},
			{"suzuki-kasami", n, n, 2},
			{"suzuki-kasami", 1, 0, 0},
			{"raymond", n, 2 * depth, 2 * depth},
		} {
			result := playLines(t, row.target, n, fmt.Sprint("request ", row.node))
			if result.Messages.Total != int64(row.messages) || *result.Stats.MeanWait != float64(row.wait) {
				t.Errorf("%s, N=%d, node %d: %d messages and a wait of %v, want %d and %d",
					row.target, n, row.node, result.Messages.Total, *result.Stats.MeanWait, row.messages, row.wait)
			}
		}
	}
}

func TestCostOfABullyElection(t *testing.T) {
	const t2 = 20
	type cost struct{ messages, time int }
	for _, n := range sizes {
		crash, comeback := fmt.Sprint("kill ", n), fmt.Sprint("revive ", n)
		for _, row := range []struct {
			lines                              []string
			bully, alwaysWait, fast, published cost
		}{
			{[]string{crash, "elect 1"}, cost{n*n - n - 1, t2 + 2}, cost{n*n - n - 1, t2 + 2}, cost{3*n - 3, 4}, cost{3*n - 4, 4}},
			{[]string{crash, fmt.Sprint("elect ", n-1)}, cost{n - 1, t2 + 1}, cost{n - 1, t2 + 1}, cost{n, 1}, cost{n - 1, 1}},
			{[]string{crash, comeback}, cost{n - 1, 1}, cost{n - 1, t2 + 1}, cost{3 * (n - 1), 3}, cost{3 * (n - 1), 3}},
			{[]string{"kill 1", "revive 1"}, cost{(2*n - 1) * (n - 1), 3}, cost{n*n - 1, t2 + 2}, cost{2 * (n - 1), 2}, cost{2 * (n - 1), 2}},
		} {
			for target, want := range map[string]cost{
				"bully": row.bully, "bully:always-wait": row.alwaysWait, "fast-bully": row.fast, "fast-bully:as-published": row.published,
			} {
				elections := playLines(t, target, n, row.lines...).Elections
				if len(elections) != 1 || (cost{int(elections[0].Messages), int((elections[0].End - elections[0].Start) / engine.Second)}) != want {
					t.Errorf("%s, N=%d, %q: %+v, want %+v", target, n, row.lines, elections, want)
				}
			}
		}
	}
}

func TestCostOfARingElection(t *testing.T) {
	for _, n := range sizes {
		for _, first := range []int{1, n / 2, n} {
			start := fmt.Sprint("elect ", first)
			if got, want := playLines(t, "chang-roberts", n, start).Messages.Total, 2*n+n-first; got != int64(want) {
				t.Errorf("chang-roberts, N=%d, %s: %d messages, want %d", n, start, got, want)
			}
			if got := playLines(t, "ring", n, start, "elect 2").Messages.Total; got != int64(2*2*n) {
				t.Errorf("ring, N=%d, %s and 2: %d messages, want %d", n, start, got, 2*2*n)
			}
		}
	}
}

// TestCostsUnderLoad holds long runs to within a few per cent of an independent model's figures.
func TestCostsUnderLoad(t *testing.T) {
	covers := []string{"poll=100", "mttf=10000", "mttr=180"}
	for _, row := range []struct {
		target, until  string
		set            []string
		messages, time float64 // a time of 0 is not compared: the load is more than can be served
	}{
		{"maekawa", "5000", []string{"arrival=5"}, 8, 0},
		{"sqrtn-g", "500000", []string{"arrival=700", "g=1"}, 6, 2},
		{"sqrtn-g", "100000", []string{"arrival=70", "g=3"}, 5.9, 5.3},
		{"sqrtn-g", "100000", []string{"arrival=20", "g=3"}, 5.9, 8.8},
		{"sqrtn-g", "100000", []string{"arrival=12", "g=6"}, 4.1, 31},
		{"sqrtn-g", "20000", []string{"arrival=9", "g=3"}, 2.7, 0},
		{"bully:always-wait", "5000000", covers, 12.3, 22.1},
		{"bully", "5000000", covers, 16.3, 5.4},
		{"fast-bully", "5000000", covers, 8.95, 3.9},
	} {
		stats := play(t, build(t, row.target, scenario.Overrides{Until: row.until, Set: row.set})).Stats
		messages, time := stats.MessagesPerEntry, stats.MeanWait
		if stats.Elections != nil {
			messages, time = stats.MeanElectionMessages, stats.MeanElectionTime
		}
		if math.Abs(*messages/row.messages-1) > 0.04 || row.time > 0 && math.Abs(*time/row.time-1) > 0.08 {
			t.Errorf("%s with %v: %.2f messages and %.2f s, want %v and %v", row.target, row.set, *messages, *time, row.messages, row.time)
		}
	}
}

func TestGroupSettings(t *testing.T) {
	for _, row := range []struct {
		set           []string
		size, timeout int
	}{
		{nil, 3, 3},
		{[]string{"delay=1..4"}, 3, 9},
		{[]string{"delay=exp:2"}, 3, 10},
		{[]string{"g=auto"}, 1, 3},
		{[]string{"g=auto", "arrival=70"}, 1, 3},
		{[]string{"g=auto", "arrival=2", "group-timeout=11"}, 5, 11},
	} {
		size, timeout := build(t, "sqrtn-g", scenario.Overrides{Set: row.set, Blank: true}).Settings.Group()
		if size != row.size || timeout != engine.Time(row.timeout)*engine.Second {
			t.Errorf("%v gives G=%d and T=%v, want %d and %d", row.set, size, timeout, row.size, row.timeout)
		}
	}
}
