// Package writeup turns a sweep's results into tables, plots and sentences, for a pipe, a terminal, the screen or a
// slide.
package writeup

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"conclave/engine/scenario"
	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/plot"
)

// Line is one row of text.
type Line []canvas.Span

// Report presents some results.
type Report struct {
	Plots []*plot.Plot

	results    *sweep.Results
	experiment *paper.Experiment
	cut        bool // the plots leave rows out
}

// OfSweep presents a user's sweep, as an experiment with nothing published.
func OfSweep(results *sweep.Results) *Report {
	return OfExperiment(&paper.Experiment{Title: titleOf(results), Charts: chartsOf(results)}, results)
}

// OfExperiment presents one of the papers' experiments.
func OfExperiment(e *paper.Experiment, results *sweep.Results) *Report {
	r := &Report{results: results, experiment: e}
	r.drawCharts()
	return r
}

func titleOf(results *sweep.Results) string {
	title := strings.Join(results.Targets, ", ")
	if len(results.Targets) > 4 {
		title = fmt.Sprintf("%d targets", len(results.Targets))
	}
	var axes []string
	for _, axis := range results.Axes {
		axes = append(axes, axis.Name)
	}
	if len(axes) > 0 {
		title += " by " + strings.Join(axes, " and ")
	}
	return scenario.Clean(title)
}

// basis says what the figures are.
func (r *Report) basis() string {
	text := fmt.Sprintf("Means of %d seeds, with 95%% confidence intervals.", r.results.Seeds)
	if r.results.Seeds == 1 && r.results.Slices > 1 {
		text = fmt.Sprintf("The 95%% confidence intervals come from %d equal parts of each run.", r.results.Slices)
	} else if r.results.Seeds == 1 {
		text = "One run for each row, so there are no confidence intervals."
	}
	if !r.results.Complete() {
		text += fmt.Sprintf(" Only %d of %d runs are finished.", r.results.Finished, r.results.Runs)
	}
	return text
}

// WriteSVG writes the plots as a slide.
func (r *Report) WriteSVG(w io.Writer) error {
	caption := r.basis()
	if source := r.experiment.Source; source != "" {
		caption = strings.TrimSpace("After "+source+". "+r.experiment.Caveat) + " " + caption
	}
	if r.cut {
		caption += " " + cutNote
	}
	return plot.WriteSVG(w, r.experiment.Title, caption, r.Plots...)
}

// Heading returns the title, with the source after it.
func (r *Report) Heading(width int, theme *themes.Theme) []Line {
	lines := paragraph("", r.experiment.Title, width, theme.Strong)
	if source := "  " + r.experiment.Source; r.experiment.Source != "" && len(lines) > 0 {
		if canvas.Width(r.experiment.Title+source) > width {
			return append(lines, paragraph("", r.experiment.Source, width, theme.Muted)...)
		}
		lines[0] = append(lines[0], canvas.Span{Text: source, Style: theme.Muted})
	}
	return lines
}

// Method returns what was simulated.
func (r *Report) Method(width int, theme *themes.Theme) []Line {
	return paragraph("", strings.TrimSpace(r.experiment.Method+" "+r.basis()), width, theme.Muted)
}

// Verdicts returns a line for each claim, the answer to each question, and the violations.
func (r *Report) Verdicts(width int, theme *themes.Theme) []Line {
	var claims []Line
	for _, finding := range r.experiment.Judge(r.results) {
		sign := map[paper.Verdict]canvas.Span{
			paper.Holds: {Text: themes.Yes, Style: theme.Good}, paper.InPart: {Text: "≈", Style: theme.Warning}, paper.Fails: {Text: themes.No, Style: theme.Bad},
		}[finding.Verdict]
		claims = append(claims, signed(sign, fmt.Sprintf("%s: %s; %s.", finding.Claim, finding.Verdict, finding.Evidence), width)...)
	}
	parts := [][]Line{claims}
	for _, answer := range r.experiment.Answer(r.results) {
		parts = append(parts, answerTable(answer).lines(width, theme))
	}
	return Spaced(append(parts, r.Failures(width, theme))...)
}

// Spaced joins parts with an empty line between those that have lines.
func Spaced(parts ...[]Line) (lines []Line) {
	for _, part := range parts {
		if len(lines) > 0 && len(part) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, part...)
	}
	return lines
}

func paragraph(indent, text string, width int, style themes.Style) (lines []Line) {
	for _, line := range canvas.Wrap(text, max(width-len(indent), 1)) {
		lines = append(lines, Line{{Text: indent + line, Style: style}})
	}
	return lines
}

// signed returns a paragraph with a sign in its margin.
func signed(sign canvas.Span, text string, width int) []Line {
	lines := paragraph("  ", text, width, themes.Style{})
	lines[0][0].Text = lines[0][0].Text[1:]
	lines[0] = slices.Insert(lines[0], 0, sign)
	return lines
}
