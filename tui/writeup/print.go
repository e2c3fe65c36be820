package writeup

import (
	"io"
	"slices"
	"strings"

	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/plot"
)

// Printer writes lines and plots below a shell's prompt.
type Printer struct {
	To     io.Writer
	Width  int
	Theme  *themes.Theme
	Styled bool // escape sequences may be used
}

// Print writes a whole report. Words take the terminal's own colours, and the plots the theme's, background and all.
func (p Printer) Print(r *Report) {
	words := p.Theme.Colourless()
	p.Lines(Spaced(slices.Concat(r.Heading(p.Width, words), r.Method(p.Width, words)), r.Tables(p.Width, words)))
	if len(r.Plots) > 0 && len(r.results.Rows) > 1 {
		p.Lines([]Line{nil})
		p.plots(r.Plots)
	}
	if verdicts := r.Verdicts(p.Width, words); len(verdicts) > 0 {
		p.Lines(slices.Insert(verdicts, 0, nil))
	}
}

// Lines writes lines whole, leaving it to the terminal to fold a long one.
func (p Printer) Lines(lines []Line) {
	var c canvas.Canvas
	var text strings.Builder
	words := p.Theme.Colourless()
	for _, line := range lines {
		c = c.Reset(canvas.SpansWidth(line...), 1, words)
		c.Spans(0, 0, line...)
		text.WriteString(p.render(c) + "\n")
	}
	_, _ = io.WriteString(p.To, text.String()) // the caller's writer keeps a failure
}

func (p Printer) plots(plots []*plot.Plot) {
	dx, dy := 0, 0
	if p.Styled && p.Theme.Base.Bg != 0 {
		dx, dy = 1, 1
	}
	c := canvas.New(p.Width, plot.Height(p.Width-2*dx, plots...)+2*dy, p.Theme)
	plot.Draw(c.Sub(c.Bounds().Inset(dx, dy)), plots...)
	_, _ = io.WriteString(p.To, p.render(c)+"\n")
}

func (p Printer) render(c canvas.Canvas) string {
	if p.Styled {
		return c.String()
	}
	return c.Plain()
}

// Progress returns a bar some cells wide, filled to a share, with words after it.
func Progress(share float64, words string, width int, theme *themes.Theme) Line {
	cells := min(max(width-canvas.Width(words)-1, 0), 40)
	full := int(share * float64(cells))
	return Line{
		{Text: strings.Repeat(themes.Full, full), Style: theme.Accent},
		{Text: strings.Repeat(themes.Empty, cells-full), Style: theme.Faint},
		{Text: " " + words, Style: theme.Muted},
	}
}
