package pane

import (
	"fmt"
	"strconv"

	"conclave/engine"
	"conclave/engine/results"
	"conclave/tui/canvas"
	"conclave/tui/plot"
)

// Results shows the latest entries or elections, newest first, with the running means and, with room, their plots.
func Results(c canvas.Canvas, s *Scene, scroll int) Extent {
	words := resultWordsFor(s.Algorithm().Family())
	if s.Results == nil || len(s.Results.Lines()) == 0 {
		return placeholder(c, "Each "+words.one+" gets a line here, with its response time and its messages.")
	}
	const listWidth, plotWidth, plotHeight = 46, 24, 5
	list := c
	switch {
	case c.W >= listWidth+plotWidth && c.H >= 3:
		list = c.Sub(canvas.Rect{W: listWidth - 2, H: c.H})
		drawResultPlots(c.Sub(canvas.Rect{X: listWidth, W: c.W - listWidth, H: c.H}), s, words)
	case c.H >= 3*plotHeight:
		list = c.Sub(canvas.Rect{W: c.W, H: c.H - 2*(c.H/3)})
		drawResultPlots(c.Sub(canvas.Rect{Y: list.H, W: c.W, H: c.H - list.H}), s, words)
	case c.H >= 4:
		list = c.Sub(canvas.Rect{W: c.W, H: c.H - 1})
		response, messages := resultMeans(s)
		c.Spans(0, list.H, lineOf("mean ", s.Theme.Muted).add(plot.Number(response)+" s", s.Theme.Strong).
			add(", ", s.Theme.Muted).add(plot.Number(messages)+" messages", s.Theme.Strong)...)
	}
	return Extent{Height: resultTable(s, words).draw(list, scroll).Height + c.H - list.H}
}

type resultWords struct{ one, many, who, response, mean string }

func resultWordsFor(family engine.Family) resultWords {
	if family == engine.Election {
		return resultWords{"election", "elections", "leader", "took", "mean length %s s"}
	}
	return resultWords{"entry", "entries", "node", "waited", "mean wait %s s"}
}

func resultTable(s *Scene, words resultWords) table {
	t, lines := s.Theme, s.Results.Lines()
	return table{
		columns: []column{
			{title: "#", need: 1, right: true}, {title: "at", need: 2, right: true}, {title: words.who, need: 3},
			{title: words.response, need: 5, right: true}, {title: "messages", need: 4, right: true},
		},
		length: len(lines),
		row: func(i int) tableRow {
			l := lines[len(lines)-1-i]
			who := lineOf(l.Node.String(), t.Strong)
			if l.Resource != "" {
				who = who.add(" "+l.Resource, t.Text)
			}
			return tableRow{
				cells: []line{
					lineOf(strconv.Itoa(l.Number), t.Muted), lineOf(seconds(l.Time), t.Muted), who,
					lineOf(seconds(l.Response)+" s", t.Series(0)), lineOf(strconv.FormatInt(l.Messages, 10), t.Series(1)),
				},
				target: canvas.Target{Kind: StepTarget, Value: l.Step}, chosen: l.Step == s.Sim.Steps(),
			}
		},
	}
}

// resultMeans returns the run's mean response time and mean count of messages, as its summary would give them now.
func resultMeans(s *Scene) (response, messages float64) {
	switch stats := s.Sim.Stats(); {
	case stats.MeanWait != nil:
		return *stats.MeanWait, *stats.MessagesPerEntry
	case stats.MeanElectionTime != nil:
		return *stats.MeanElectionTime, *stats.MeanElectionMessages
	}
	return 0, 0
}

func drawResultPlots(c canvas.Canvas, s *Scene, words resultWords) {
	response, messages := resultMeans(s)
	lines := s.Results.Lines()
	latest := results.Means{Lines: lines[len(lines)-1].Number, Response: response, Messages: messages}
	running := func(ink int, title string, value func(results.Means) float64) *plot.Plot {
		series := plot.Series{Ink: ink, Style: plot.Plain}
		for _, m := range s.Results.Means() {
			if m.Lines < latest.Lines {
				series.Points = append(series.Points, plot.Point{X: float64(m.Lines), Y: value(m)})
			}
		}
		series.Points = append(series.Points, plot.Point{X: float64(latest.Lines), Y: value(latest)})
		return &plot.Plot{Title: fmt.Sprintf(title, plot.Number(value(latest))), X: plot.Axis{Label: words.many}, Series: []plot.Series{series}}
	}
	plots := []*plot.Plot{
		running(0, words.mean, func(m results.Means) float64 { return m.Response }),
		running(1, "mean messages %s", func(m results.Means) float64 { return m.Messages }),
	}
	const shape = 6 // columns to each row, beyond which the plots stand side by side
	for i, p := range plots {
		area := canvas.Rect{Y: i * (c.H / 2), W: c.W, H: c.H / 2}
		if c.W > shape*c.H {
			area = canvas.Rect{X: i * (c.W/2 + 1), W: c.W/2 - 1, H: c.H}
		}
		plot.Draw(c.Sub(area), p)
	}
}
