package writeup

import (
	"fmt"
	"slices"
	"strings"

	"conclave/engine/scenario"
	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
	"conclave/themes"
	"conclave/tui/canvas"
)

// replaysShown is how many of a row's failures are spelt out.
const replaysShown = 3

// Failures returns the violations, each with the command that replays it. A command stays on one line, however long.
func (r *Report) Failures(width int, theme *themes.Theme) []Line {
	var parts [][]Line
	for _, row := range r.results.Rows {
		if len(row.Failures) == 0 {
			continue
		}
		lines := signed(canvas.Span{Text: "!", Style: theme.Bad}, r.failureSummary(row), width)
		for _, f := range row.Failures[:min(len(row.Failures), replaysShown)] {
			lines = append(lines, paragraph("  ", fmt.Sprintf("Seed %d, by time %v: %s", f.Seed, f.Time, f.Text), width, theme.Muted)...)
			lines = append(lines, Line{{Text: "    " + scenario.Clean(f.Replay), Style: theme.Strong}})
		}
		if more := len(row.Failures) - replaysShown; more > 0 {
			lines = append(lines, paragraph("  ", fmt.Sprintf("--json has the commands for the other %d.", more), width, theme.Muted)...)
		}
		if row.Target == "-" {
			lines = append(lines, paragraph("  ", "A replay needs the same standard input.", width, theme.Muted)...)
		}
		parts = append(parts, lines)
	}
	return Spaced(parts...)
}

func (r *Report) failureSummary(row *sweep.Row) string {
	var kinds []string
	times, expected := 0, r.experiment.Name != ""
	for _, f := range row.Failures {
		kind := string(f.Property)
		if f.Property == "" {
			kind = "a run failed"
		}
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
		times, expected = times+f.Times, expected && paper.Expected(row, f)
	}
	text := scenario.Clean(row.Target)
	if place := r.results.Place(row); place != "" {
		text += " at " + place
	}
	text += " has a violation (" + strings.Join(kinds, ", ") + ")"
	if row.Runs > 1 {
		text += fmt.Sprintf(" in %d of %d runs", row.FailedRuns(), row.Runs)
	}
	if times > row.FailedRuns() {
		text += fmt.Sprintf(", %d times in all", times)
	}
	if expected {
		return text + ". That is the flaw that this variant keeps from the paper; its figures include those moments."
	}
	return text + ". The row's figures include what violating runs measured."
}
