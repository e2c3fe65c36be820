package writeup

import (
	"cmp"
	"slices"
	"strings"

	"conclave/engine/scenario"
	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
	"conclave/themes"
	"conclave/tui/plot"
)

const (
	mostBars = 40
	cutNote  = "The plot shows only the first rows, as many as can be told apart."
	// wideRange is the ratio of the greatest value to the least from which a log scale shows them better.
	wideRange = 60
)

// chartsOf picks a sweep's plots: each mean, along the numeric axis with the most values, or as bars if none has two.
func chartsOf(results *sweep.Results) (charts []paper.Chart) {
	along, most := "", 1
	for _, axis := range results.Axes {
		if n := len(axis.Numbers()); n > most {
			along, most = axis.Name, n
		}
	}
	for _, metric := range results.Metrics() {
		var means []float64
		for _, row := range results.Rows {
			if e, meaningful := row.Value(metric); meaningful {
				means = append(means, e.Mean)
			}
		}
		if !metric.IsCount() && (len(means) > 0 || metric == sweep.MeanWait && len(results.Rows) > 0) {
			charts = append(charts, paper.Chart{Y: metric, Along: along, Log: isWide(means)})
		}
	}
	return charts
}

func isWide(values []float64) bool {
	return len(values) > 2 && slices.Min(values) > 0 && slices.Max(values) >= wideRange*slices.Min(values)
}

// isGeometric reports whether an axis's values span a wide range and crowd at its low end, as 1, 10, 100 do.
func isGeometric(values []float64) bool {
	return isWide(values) && slices.Sorted(slices.Values(values))[(len(values)-1)/2] < slices.Max(values)/5
}

// charter makes a report's plots, in which a line keeps one ink throughout.
type charter struct {
	*Report
	inked []string
}

func (r *Report) drawCharts() {
	c := charter{Report: r}
	for _, chart := range r.experiment.Charts {
		part := r.results.Where(chart.Where)
		part.Planned = slices.DeleteFunc(part.Planned, func(row *sweep.Row) bool {
			_, applies := row.Estimates[chart.Y]
			return !applies
		})
		p := &plot.Plot{Title: strings.TrimSuffix(chart.Y.Title()+", "+chart.Title, ", "), Y: plot.Axis{Log: chart.Log}}
		if along := part.Axis(chart.Along); along >= 0 {
			c.addLines(p, chart, part, along)
		} else {
			c.addBars(p, chart.Y, part)
		}
		r.Plots = append(r.Plots, p)
	}
	r.shareScales()
}

// shareScales makes equal values of a metric equally long in all its bar plots.
func (r *Report) shareScales() {
	lengths := map[sweep.Metric][]float64{}
	for i, chart := range r.experiment.Charts {
		for _, bar := range r.Plots[i].Bars {
			if !bar.Unbounded {
				lengths[chart.Y] = append(lengths[chart.Y], bar.Value+bar.Error)
			}
		}
	}
	for i, chart := range r.experiment.Charts {
		r.Plots[i].Y.Marks = lengths[chart.Y]
	}
}

func (c *charter) ink(name string) int {
	if !slices.Contains(c.inked, name) {
		c.inked = append(c.inked, name)
	}
	return slices.Index(c.inked, name)
}

// nameOf names a row by what tells it from the others, apart from some axes.
func nameOf(results *sweep.Results, row *sweep.Row, without ...int) string {
	target, place := scenario.Clean(row.Target), results.Place(row, append(without, results.Constant()...)...)
	if len(results.Targets) == 1 {
		return cmp.Or(place, target)
	}
	return strings.TrimSpace(target + " " + place)
}

func (c *charter) addBars(p *plot.Plot, metric sweep.Metric, results *sweep.Results) {
	c.cut = c.cut || len(results.Planned) > mostBars
	for _, row := range results.Planned[:min(len(results.Planned), mostBars)] {
		e, meaningful := row.Value(metric)
		bar := plot.Bar{Name: nameOf(results, row), Ink: c.ink(row.Target), Value: e.Mean, Error: e.CI95, Unbounded: !meaningful}
		switch {
		case row.Runs == 0:
			bar.Note = themes.Pending
		case len(row.Failures) > 0:
			bar.Note = "! violated"
		case e.Samples == 0:
			bar.Note = absent
		case !meaningful:
			bar.Note = overloaded
		}
		p.Bars = append(p.Bars, bar)
		if given, published := c.experiment.Value(row, metric); published {
			p.Bars = append(p.Bars, plot.Bar{Name: "the paper", Ink: bar.Ink, Value: given.High, Text: given.String(), Reference: true})
		}
	}
}

func (c *charter) addLines(p *plot.Plot, chart paper.Chart, results *sweep.Results, along int) {
	axis := results.Axes[along]
	xs := axis.Numbers()
	if p.X = (plot.Axis{Label: axis.Name, Marks: xs, Log: isGeometric(xs)}); chart.X != "" {
		p.X = plot.Axis{Label: chart.X.Title(), Log: true}
	}
	formula := plot.Series{Style: plot.Reference}
	for _, row := range results.Planned {
		series := c.seriesNamed(p, nameOf(results, row, along))
		for i, x := range xs {
			// A target that lacks the setting is the same at each of its values.
			if series == nil || row.At[along] != axis.Values[i] && row.At[along] != "" {
				continue
			}
			if at, plotted := pointOf(row, chart, x, axis.Values[i]); plotted {
				series.Points = append(series.Points, at)
			}
			if given, published := c.experiment.Value(row, chart.Y); published && row.Target == chart.Paper {
				formula.Name = "the paper's " + c.experiment.FigureFor(row.Target, chart.Y).String()
				formula.Points = append(formula.Points, plot.Point{X: x, Y: given.Low})
			}
		}
	}
	p.Series = append(p.Series, formula)
	for _, series := range p.Series {
		if chart.X == "" {
			slices.SortStableFunc(series.Points, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) })
		}
	}
}

// seriesNamed returns a plot's line, which it adds if there is an ink left for it.
func (c *charter) seriesNamed(p *plot.Plot, name string) *plot.Series {
	if i := slices.IndexFunc(p.Series, func(s plot.Series) bool { return s.Name == name }); i >= 0 {
		return &p.Series[i]
	}
	if len(c.inked) >= plot.Inks && !slices.Contains(c.inked, name) {
		c.cut = true
		return nil
	}
	p.Series = append(p.Series, plot.Series{Name: name, Ink: c.ink(name)})
	return &p.Series[len(p.Series)-1]
}

func pointOf(row *sweep.Row, chart paper.Chart, x float64, label string) (at plot.Point, plotted bool) {
	e, meaningful := row.Value(chart.Y)
	at = plot.Point{X: x, Y: e.Mean, Error: e.CI95, Unbounded: !meaningful, Violated: len(row.Failures) > 0}
	if chart.X == "" {
		return at, e.Samples > 0
	}
	across, plotted := row.Value(chart.X)
	at.X, at.Label = across.Mean, label
	return at, plotted && meaningful
}
