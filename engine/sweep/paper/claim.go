package paper

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"conclave/engine/sweep"
)

// Claim is something that a paper says, as a test of some rows. It has one of Within, Grows and Below.
type Claim struct {
	Says   string
	Metric sweep.Metric
	Where  Where

	Within float64 // the share by which a row may miss the published value
	Grows  Growth  // along the first axis
	Below  string  // the algorithm that each row must beat
}

// Growth is how a metric changes along an axis.
type Growth string

// The kinds of growth.
const (
	Flat    Growth = "not"      // the greatest value is within a tenth of the least
	Rising  Growth = "somewhat" // the last is over a tenth above the first
	Linear  Growth = "linearly" // like a power from 0.75 to 1.25
	Steeply Growth = "steeply"  // like a power above 1.5
	noticed        = 1.1
)

// Verdict is how a claim has fared.
type Verdict string

// The verdicts.
const (
	Holds  Verdict = "holds"
	InPart Verdict = "holds in part"
	Fails  Verdict = "does not hold"
)

// Finding is a claim with its verdict.
type Finding struct {
	Claim    string  `json:"claim"`
	Verdict  Verdict `json:"verdict"`
	Evidence string  `json:"evidence"`
}

// Judge tests each claim. Nothing is judged by a part of the runs.
func (e *Experiment) Judge(results *sweep.Results) []Finding {
	findings := []Finding{}
	if !results.Complete() {
		return findings
	}
	for _, c := range e.Claims {
		picked := results.Where(c.Where)
		finding := Finding{Claim: c.Says}
		switch {
		case c.Grows != "":
			finding.Verdict, finding.Evidence = c.judgeGrowth(picked)
		case c.Below != "":
			finding.Verdict, finding.Evidence = c.judgeOrder(picked, results)
		default:
			finding.Verdict, finding.Evidence = c.judgeMatch(picked, e)
		}
		findings = append(findings, finding)
	}
	return findings
}

func (c Claim) mean(row *sweep.Row) float64 { return row.Estimates[c.Metric].Mean }

func (c Claim) judgeMatch(results *sweep.Results, e *Experiment) (Verdict, string) {
	var means, ratios []float64
	var missed []*sweep.Row
	var given Range
	longest := 0 // of the chains that exceed the paper's rounds
	for _, row := range results.Rows {
		given, _ = e.Value(row, c.Metric)
		mean := c.mean(row)
		ratio := mean / min(max(mean, given.Low), given.High)
		means, ratios = append(means, mean), append(ratios, ratio)
		if c.Metric == sweep.Rounds && float64(row.MostRounds) > given.High {
			longest = max(longest, row.MostRounds)
		}
		if math.Abs(ratio-1) > c.Within {
			missed = append(missed, row)
		}
	}
	evidence := "measured " + span(means, "%.3g") + c.Metric.Unit()
	switch furthest := max(slices.Max(ratios)-1, 1-slices.Min(ratios)); {
	case furthest == 0 && given.Low < given.High:
		evidence += ", inside that range"
	case furthest < 0.0005:
		evidence += ", as given"
	case len(ratios) == 1 && furthest < 0.2:
		evidence += fmt.Sprintf(", %+.1f%% from the paper", 100*(ratios[0]-1))
	case len(missed) == 0:
		evidence += fmt.Sprintf(", at most %.1f%% from the paper", 100*furthest)
	default:
		evidence += ", which is " + span(ratios, "%.2f") + " times the paper's figure"
	}
	if longest > 0 && len(missed) == 0 {
		return InPart, evidence + fmt.Sprintf(" on average, but single requests took up to %d", longest)
	}
	return verdictOf(results, missed, evidence)
}

func (c Claim) judgeOrder(results, all *sweep.Results) (Verdict, string) {
	var ratios []float64
	var missed []*sweep.Row
	for _, row := range results.Rows {
		for _, rival := range all.Rows {
			if rival.Target != c.Below || !slices.Equal(rival.At, row.At) {
				continue
			}
			ours, theirs := row.Estimates[c.Metric], rival.Estimates[c.Metric]
			if ratios = append(ratios, ours.Mean/theirs.Mean); ours.Mean+ours.CI95 >= theirs.Mean-theirs.CI95 {
				missed = append(missed, row)
			}
		}
	}
	return verdictOf(results, missed, fmt.Sprintf("measured %s times the figure of %s", span(ratios, "%.2f"), c.Below))
}

// verdictOf names the rows that miss, or those that don't if they are fewer.
func verdictOf(results *sweep.Results, missed []*sweep.Row, evidence string) (Verdict, string) {
	met := slices.DeleteFunc(slices.Clone(results.Rows), func(row *sweep.Row) bool { return slices.Contains(missed, row) })
	named, words := missed, "; not at "
	switch {
	case len(missed) == 0:
		return Holds, evidence
	case len(met) == 0:
		return Fails, evidence
	case len(met) < len(missed):
		named, words = met, "; only at "
	}
	var places []string
	for _, row := range named {
		places = append(places, results.Place(row, results.Constant()...))
	}
	return InPart, evidence + words + strings.Join(places, " and at ")
}

func (c Claim) judgeGrowth(results *sweep.Results) (Verdict, string) {
	var means []float64
	for _, row := range results.Rows {
		means = append(means, c.mean(row))
	}
	axis, last := results.Axes[0], len(means)-1
	xs, rise := axis.Numbers(), means[last]/means[0]
	power := math.Log(rise) / math.Log(xs[last]/xs[0])
	evidence := fmt.Sprintf("from %.3g to %.3g%s as %s goes from %v to %v", means[0], means[last], c.Metric.Unit(), axis.Name, xs[0], xs[last])
	if c.Grows == Linear || c.Grows == Steeply {
		evidence += fmt.Sprintf(", like %s^%.1f", axis.Name, power)
	} else if evidence += fmt.Sprintf(" (%+.0f%%)", 100*(rise-1)); c.Grows == Rising && rise <= noticed {
		evidence += ", and under a tenth counts as flat"
	}
	if map[Growth]bool{
		Flat: slices.Max(means) <= noticed*slices.Min(means), Rising: rise > noticed,
		Linear: math.Abs(power-1) <= 0.25, Steeply: power > 1.5,
	}[c.Grows] {
		return Holds, evidence
	}
	return Fails, evidence
}

// span writes the least and the greatest of some values, or one if they read the same.
func span(values []float64, format string) string {
	ends := []string{fmt.Sprintf(format, slices.Min(values)), fmt.Sprintf(format, slices.Max(values))}
	return strings.Join(slices.Compact(ends), " to ")
}
