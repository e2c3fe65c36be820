package algorithms_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
)

func TestRulesFitTheirPanes(t *testing.T) {
	const mostLines, mostColumns, longestLabel = 33, 42, 14 // the longest is √N/G, with its grouping
	for _, a := range algorithms.Catalogue() {
		ids, lines, heading := map[string]bool{}, 0, ""
		for _, rule := range a.Rules {
			if ids[rule.ID] || (rule.On == "") != (rule.Code == "") || !strings.HasSuffix(rule.Says, ".") {
				t.Errorf("%s: the rule %q is repeated or incomplete", a.FullName(), rule.ID)
			}
			ids[rule.ID] = true
			if rule.On != "" && rule.On != heading {
				lines, heading = lines+1, rule.On
			}
			for line := range strings.Lines(rule.Code) {
				if lines++; utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > mostColumns {
					t.Errorf("%s: %q is too wide", a.FullName(), line)
				}
			}
			for _, move := range rule.Moves {
				if move.Label == "" || utf8.RuneCountInString(move.Label) > longestLabel {
					t.Errorf("%s: the label %q is empty or too long", a.FullName(), move.Label)
				}
			}
		}
		if lines > mostLines {
			t.Errorf("%s has %d lines of pseudocode", a.FullName(), lines)
		}
	}
}

// TestRulesTellEveryStep plays runs with every kind of fault, tolerated or not.
func TestRulesTellEveryStep(t *testing.T) {
	for _, a := range algorithms.Catalogue() {
		t.Run(a.FullName(), func(t *testing.T) {
			unfired := slices.DeleteFunc(slices.Clone(a.Rules), func(r *engine.Rule) bool { return r.Code == "" })
			for seed := range *runs / 5 {
				run := newTrial(a, seed, true)
				run.observer = func(e *engine.Event) {
					checkNarration(t, a, e)
					checkArrows(t, a, e)
					for _, firing := range e.Firings {
						unfired = slices.DeleteFunc(unfired, func(r *engine.Rule) bool { return r == firing.Rule })
					}
				}
				run.storm()
				if run.calm(100); run.Err() != nil || t.Failed() {
					t.Fatalf("seed %d: %v\n%s", seed, run.Err(), scenario.Marshal(run.Setup()))
				}
			}
			for _, rule := range unfired {
				t.Errorf("the rule %q never fired", rule.ID)
			}
		})
	}
}

// gap is what a sentence shows for a name that has no value.
var gap = regexp.MustCompile(`[{}]|nobody|none| [,.]|  `)

func checkNarration(t *testing.T, a *engine.Algorithm, e *engine.Event) {
	if e.Narration() == "" {
		t.Errorf("step %d, %s, has no narration", e.Step, e.Headline())
	}
	for _, firing := range e.Firings {
		rule := firing.Rule
		for _, found := range gap.FindAllString(firing.Text, -1) {
			if found == "{" || !strings.Contains(rule.Says, found) {
				t.Errorf("step %d says %q", e.Step, firing.Text)
			}
		}
		// The engine's own rules have neither code nor arrows.
		if (rule.Code != "" || rule.Moves != nil) && !slices.Contains(a.Rules, rule) {
			t.Errorf("step %d fired %q, which is not among the algorithm's rules", e.Step, rule.ID)
		}
	}
}

// checkArrows wants a way from each state before a step to the one after it, by the arrows of the rules that fired.
func checkArrows(t *testing.T, a *engine.Algorithm, e *engine.Event) {
	if e.Outcome == engine.Crashed || e.Outcome == engine.Restarted && a.Family() == engine.MutualExclusion {
		return
	}
	for region, before := range e.Before {
		reached := []string{before}
		for _, firing := range e.Firings {
			sofar := reached
			for _, move := range firing.Rule.Moves {
				if slices.Contains(sofar, move.From) {
					reached = append(reached, move.To)
				}
			}
		}
		if after := e.After[region]; !slices.Contains(reached, after) {
			t.Errorf("step %d has no arrow from %s to %s: %s", e.Step, before, after, e.Narration())
		}
	}
}
