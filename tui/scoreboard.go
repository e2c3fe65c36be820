package tui

import (
	"fmt"
	"math"
	"strconv"

	"conclave/engine"
	"conclave/engine/versus"
	"conclave/themes"
	"conclave/tui/canvas"
)

// scoreboard is the race of two sides' costs: a row for each measure, with bars that grow outwards from its name.
type scoreboard struct {
	measures    []measure
	now, finish [2]versus.Costs
	sims        [2]*engine.Sim
	roomy       bool // it has a frame, and the messages by type
}

type measure struct {
	name, format string
	of           func(versus.Costs) float64 // NaN if it is a mean of nothing
}

func (m *Model) scoreboard() scoreboard {
	b := scoreboard{roomy: !m.small()}
	for side, line := range m.duel.Sides {
		b.now[side], b.finish[side], b.sims[side] = m.duel.Costs(side, m.shownTime()), m.duel.Finish(side), line.Sim()
	}
	mean := func(sum float64, c versus.Costs) float64 {
		if c.Entries == 0 {
			return math.NaN()
		}
		return sum / float64(c.Entries)
	}
	b.measures = []measure{{"messages", "%.0f", func(c versus.Costs) float64 { return float64(c.Messages) }}}
	if m.algorithm().Family() == engine.Election {
		b.measures = append(b.measures, measure{"time electing", "%.1f s", func(c versus.Costs) float64 { return c.Seconds }})
		return b
	}
	b.measures = append(b.measures,
		measure{"entries", "%.0f", func(c versus.Costs) float64 { return float64(c.Entries) }},
		measure{"mean wait", "%.1f s", func(c versus.Costs) float64 { return mean(c.Seconds, c) }})
	if b.roomy {
		b.measures = append(b.measures, measure{"sent per entry", "%.1f", func(c versus.Costs) float64 { return mean(float64(c.Messages), c) }})
	}
	return b
}

func (b scoreboard) rows() int {
	if b.roomy {
		return len(b.measures) + 3
	}
	return len(b.measures)
}

const measureWidth = 18

func (b scoreboard) draw(c canvas.Canvas) {
	t := c.Theme()
	if b.roomy {
		c = c.Frame(c.Bounds(), canvas.Round, t.Border, canvas.Span{Text: "Costs", Style: t.Strong})
	}
	wing := max((c.W-measureWidth)/2-1, 0)
	wings := [2]canvas.Canvas{c.Sub(canvas.Rect{X: 1, W: wing, H: c.H}), c.Sub(canvas.Rect{X: c.W - 1 - wing, W: wing, H: c.H})}
	for y, measure := range b.measures {
		c.Centre(y, measure.name, t.Muted)
		scale := b.scale(measure)
		for side, wing := range wings {
			drawCost(wing.Row(y), side, measure, measure.of(b.now[side]), scale)
		}
	}
	if b.roomy {
		c.Centre(c.H-1, "by type", t.Muted)
		for side, wing := range wings {
			drawTypes(wing.Row(c.H-1), side, b.sims[side])
		}
	}
}

// scale returns the value that fills a wing: the larger of those at the finish or, past that, one that doubles as needed.
func (b scoreboard) scale(m measure) float64 {
	largest := func(sides [2]versus.Costs) (most float64) {
		for _, costs := range sides {
			if value := m.of(costs); value > most {
				most = value
			}
		}
		return most
	}
	scale := largest(b.finish)
	if scale == 0 {
		scale = 10
	}
	for now := largest(b.now); scale*(1+1e-9) < now; {
		scale *= 2
	}
	return scale
}

// drawCost draws a bar from the inner edge of a side's wing, with its value at the tip.
func drawCost(c canvas.Canvas, side int, m measure, value, scale float64) {
	const valueWidth = 9
	t, text, length := c.Theme(), "–", 0
	if !math.IsNaN(value) {
		text, length = fmt.Sprintf(m.format, value), int(math.Ceil(float64(max(c.W-valueWidth, 0))*min(value/scale, 1)))
	}
	bar, x := canvas.Rect{W: length, H: 1}, length+min(length, 1)
	if side == 0 {
		bar.X, x = c.W-length, c.W-x-canvas.Width(text)
	}
	c.Fill(bar, []rune(themes.Entry)[0], t.Series(side))
	c.Text(max(x, 0), 0, text, t.Strong)
}

// drawTypes lists the types of message that a side has sent, against the inner edge of its wing.
func drawTypes(c canvas.Canvas, side int, sim *engine.Sim) {
	var spans []canvas.Span
	t, counts, gap := c.Theme(), sim.Counts(), ""
	for _, kind := range sim.Setup().Algorithm.Messages {
		if n := counts.ByType[kind.Name]; n > 0 {
			spans = append(spans, canvas.Span{Text: gap + strconv.FormatInt(n, 10) + " ", Style: t.Text}, canvas.Span{Text: kind.Name, Style: t.Message(kind.Role)})
			gap = "  "
		}
	}
	x := 0
	if side == 0 {
		x = max(c.W-canvas.SpansWidth(spans...), 0)
	}
	c.Spans(x, 0, spans...)
}
