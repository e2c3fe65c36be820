package algorithms_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

// TestDemonstrations plays each one on many lists of ids, and checks each caption at its moment.
func TestDemonstrations(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		t.Run(a.FullName(), func(t *testing.T) {
			for _, nodes := range demoNodes(a) {
				setup := build(t, a.FullName(), scenario.Overrides{Nodes: "[" + engine.Join(nodes, ",") + "]"})
				if checkDemonstration(t, setup); t.Failed() {
					t.Fatalf("%s", scenario.Marshal(setup))
				}
			}
		})
	}
}

func demoNodes(a *engine.Algorithm) (lists [][]engine.ID) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n <= 22; n++ {
		var scattered []engine.ID
		for _, i := range random.Perm(n) {
			scattered = append(scattered, engine.ID(7*i))
		}
		lists = append(lists, engine.Numbered(n), scattered)
	}
	large := []int{31, 41, 57, 100}
	if a.Name != "bully" { // which would send a million messages
		large = append(large, engine.MaxNodes)
	}
	for _, n := range large {
		lists = append(lists, engine.Numbered(n))
	}
	return lists
}

func checkDemonstration(t *testing.T, setup *engine.Setup) {
	if setup.Title == "" || setup.Script[0].Verb == engine.DoSay {
		t.Error("it has no title, or starts with a caption")
	}
	var marked []engine.Action
	for _, a := range setup.Script {
		if marked = append(marked, a); a.Verb == engine.DoSay {
			before := engine.NewSim(setup.WithScript(marked))
			before.KeepDetail()
			runToLastAction(before)
			checkCaption(t, before, a.Text)
		}
	}
	sim := engine.NewSim(setup)
	if err := sim.Run(t.Context()); err != nil || len(sim.Notices()) > 0 {
		t.Errorf("%v %v", err, sim.Notices())
	}
	result, want := sim.Result(), setup.Algorithm.Flaw
	if !flawCanShow(setup) {
		want = ""
	}
	var got engine.Property
	if len(result.Violations) > 0 {
		got = result.Violations[0].Property
	}
	if got != want || want == "" && len(result.Waiting)+len(result.Blocked) > 0 {
		t.Errorf("it ends with %v and with %v waiting, want the violation %q", result.Violations, result.Waiting, want)
	}
}

// runToLastAction stops where an action that followed the script's last at once would find the run.
func runToLastAction(sim *engine.Sim) {
	script := sim.Setup().Script
	sim.SetScript(append(script, engine.Action{Verb: engine.DoHeal})) // with no partition, it only leaves a notice
	for more := true; more; {
		more = sim.Step() && len(sim.Notices()) == 0
	}
}

func flawCanShow(setup *engine.Setup) bool {
	switch n := len(setup.Nodes); setup.Algorithm.FullName() {
	case "maekawa:as-published":
		// Ages go by id, and a few orders of a few ids put no younger arbiter in the quorums of two older nodes.
		return n > 7 || n > 3 && (slices.IsSorted(setup.Nodes) || strings.Contains(setup.Title, "overtaken"))
	case "fast-bully:as-published":
		return n > 2
	default:
		return n > 1
	}
}

var number = regexp.MustCompile(`\d+`)

func checkCaption(t *testing.T, sim *engine.Sim, caption string) {
	shape := number.ReplaceAllString(caption, "#")
	for pattern, holds := range claims {
		if !strings.Contains(shape, number.ReplaceAllString(pattern, "#")) {
			continue
		}
		match := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(pattern), "#", `(\d+)`)).FindStringSubmatch(caption)
		if match == nil {
			continue
		}
		var numbers []engine.ID
		for _, digits := range match[1:] {
			n, _ := strconv.Atoi(digits)
			numbers = append(numbers, engine.ID(n))
		}
		if !holds(moment{sim}, numbers) {
			t.Errorf("at time %v, this is false: %s", sim.Now(), caption)
		}
		return
	}
	t.Errorf("nothing checks the caption %q", caption)
}
