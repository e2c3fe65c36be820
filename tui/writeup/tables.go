package writeup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"conclave/engine/scenario"
	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
	"conclave/themes"
	"conclave/tui/plot"
)

const (
	absent     = "–"
	overloaded = "overloaded"
	plusMinus  = " ±"
)

// Tables returns the figures, with what is needed to read them.
func (r *Report) Tables(width int, theme *themes.Theme) []Line {
	var parts [][]Line
	if split := r.results.Axis(r.experiment.Split); split < 0 {
		parts = append(parts, r.listTable(r.results).lines(width, theme))
	} else {
		for _, value := range r.results.Axes[split].Values {
			parts = append(parts, r.tableAt(r.results.Axes[split], value).lines(width, theme))
		}
	}
	var notes []Line
	for _, note := range r.tableNotes() {
		notes = append(notes, paragraph("", note, width, theme.Muted)...)
	}
	return Spaced(append(parts, notes)...)
}

func (r *Report) tableAt(axis sweep.Axis, value string) (t table) {
	part := r.results.Where(paper.Where{axis.Name: {value}})
	if across := part.Axis(r.experiment.Across); across >= 0 {
		t = gridTable(part, across)
	} else {
		t = r.listTable(part)
	}
	t.title = axis.Name + "=" + value
	if level, named := axis.Means[value]; named {
		t.title = fmt.Sprintf("%s %s: %s", value, axis.Name, level.Says)
	}
	return t
}

func (r *Report) tableNotes() (notes []string) {
	for _, metric := range sweep.Metrics {
		var formulas []string
		for _, f := range r.experiment.Published {
			if f.Metric == metric && strings.ContainsAny(f.From, "NKG") && r.experiment.Across == "" {
				formulas = append(formulas, f.Algorithm+" "+f.String())
			}
		}
		if len(formulas) > 0 {
			notes = append(notes, fmt.Sprintf("The paper's %s: %s.", metric.Title(), strings.Join(formulas, "; ")))
		}
	}
	word := overloaded
	if r.experiment.Across != "" {
		notes, word = append(notes, "Each cell is messages per entry / mean wait in seconds; --csv has their intervals."), "over"
	}
	if slices.ContainsFunc(r.results.Rows, func(row *sweep.Row) bool { return row.Overloaded }) {
		notes = append(notes, word+": processes come faster than they are served, so the wait grows for as long as the run lasts.")
	}
	if r.cut {
		notes = append(notes, cutNote)
	}
	return notes
}

func columnOf(heading string, rows []*sweep.Row, cell func(*sweep.Row) string) column {
	c := column{heading: heading}
	for _, row := range rows {
		c.cells = append(c.cells, cell(row))
	}
	return c
}

// listTable has a line for each row.
func (r *Report) listTable(results *sweep.Results) table {
	rows := results.Rows
	names := columnOf("algorithm", rows, func(row *sweep.Row) string { return scenario.Clean(row.Target) })
	names.left = true
	columns := []column{names}
	if results.Axis(sweep.NodesAxis) < 0 && r.experiment.Nodes == "" {
		columns = append(columns, columnOf(sweep.NodesAxis, rows, func(row *sweep.Row) string { return fmt.Sprint(len(row.Setup.Nodes)) }))
	}
	columns = append(columns, axisColumns(results, r.experiment.Split)...)
	if !results.Complete() {
		columns = append(columns, columnOf("seeds", rows, func(row *sweep.Row) string { return fmt.Sprint(row.Runs) }))
	}
	for _, metric := range results.Metrics() {
		if !metric.IsCount() || r.experiment.Split == "" {
			columns = append(columns, r.metricColumns(rows, metric)...)
		}
	}
	violated := columnOf("violated", rows, func(row *sweep.Row) string {
		if len(row.Failures) == 0 {
			return ""
		}
		if row.Runs == 1 {
			return "! yes"
		}
		return fmt.Sprintf("! %d of %d", row.FailedRuns(), row.Runs)
	})
	return table{columns: append(columns, violated)}
}

// metricColumns returns a metric's column, and those that go beside it.
func (r *Report) metricColumns(rows []*sweep.Row, metric sweep.Metric) []column {
	published := columnOf("paper", rows, func(row *sweep.Row) string {
		if given, published := r.experiment.Value(row, metric); published {
			return given.String()
		}
		return ""
	})
	published.quiet, published.spare = true, metric == sweep.Rounds
	most := columnOf("most", rows, func(row *sweep.Row) string {
		if metric != sweep.Rounds || row.MostRounds == 0 {
			return ""
		}
		return fmt.Sprint(row.MostRounds)
	})
	most.spare = true
	return []column{metricColumn(rows, metric), most, published}
}

func axisColumns(results *sweep.Results, without string) (columns []column) {
	for i, axis := range results.Axes {
		if axis.Name != without {
			columns = append(columns, columnOf(axis.Name, results.Rows, func(row *sweep.Row) string { return cmp.Or(row.At[i], absent) }))
		}
	}
	return columns
}

func metricColumn(rows []*sweep.Row, metric sweep.Metric) column {
	c := columnOf(metric.Heading(), rows, func(row *sweep.Row) string {
		e, meaningful := row.Value(metric)
		decimals := plot.Decimals(e.Mean)
		if metric.IsCount() && (e.Mean >= 10 || e.CI95 == 0) {
			decimals = 0
		} else if e.Mean < 1000 {
			decimals = max(decimals, 2)
		}
		switch {
		case e.Samples == 0:
			return absent
		case !meaningful:
			return overloaded
		case e.Samples == 1:
			return fmt.Sprintf("%.*f", decimals, e.Mean)
		}
		return fmt.Sprintf("%.*f%s%.*f", decimals, e.Mean, plusMinus, decimals, e.CI95)
	})
	c.cells, c.spare = paired(c.cells, plusMinus), metric.IsCount()
	return c
}

// gridTable has a column for each value of one axis, and a line for each value of the first.
func gridTable(results *sweep.Results, across int) table {
	down := results.Axes[0]
	t := table{columns: []column{{heading: down.Name, cells: down.Values}}}
	for _, value := range results.Axes[across].Values {
		c := column{heading: results.Axes[across].Name + "=" + value, cells: slices.Repeat([]string{themes.Pending}, len(down.Values))}
		for _, row := range results.Where(paper.Where{results.Axes[across].Name: {value}}).Rows {
			wait := "over"
			if e, meaningful := row.Value(sweep.MeanWait); meaningful {
				wait = fmt.Sprintf("%.*f", max(plot.Decimals(e.Mean)-1, 0), e.Mean)
			}
			c.cells[slices.Index(down.Values, row.At[0])] = fmt.Sprintf("%.1f/%s", row.Estimates[sweep.MessagesPerEntry].Mean, wait)
		}
		c.cells = paired(c.cells, "/")
		t.columns = append(t.columns, c)
	}
	return t
}

func answerTable(answer paper.Answer) table {
	columns := axisColumns(answer.Best, "")
	for _, metric := range answer.Best.Metrics() {
		if !metric.IsCount() {
			columns = append(columns, metricColumn(answer.Best.Rows, metric))
		}
	}
	return table{answer.Asks, columns}
}
