// Package experiment is the screen of one of the papers' experiments, whose plots fill in as its runs finish.
package experiment

import (
	"context"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/plot"
	"conclave/tui/writeup"
)

// refresh is how often the screen looks at the work under way.
const refresh = 100 * time.Millisecond

// Model runs an experiment and shows it. It binds no keys: its owner calls Scroll and Stop.
type Model struct {
	experiment *paper.Experiment
	job        *sweep.Job
	report     *writeup.Report
	progress   sweep.Progress
	ended      bool
	err        error
	scroll     int
}

// newsMsg is a job's state at one moment.
type newsMsg struct {
	job      *sweep.Job
	results  *sweep.Results
	progress sweep.Progress
	ended    bool
	err      error
}

// Start begins an experiment on all cores. It ends early with ctx, or at Stop. The command brings its first news.
func Start(ctx context.Context, e *paper.Experiment, catalogue engine.Catalogue) (*Model, tea.Cmd) {
	m := &Model{experiment: e}
	plan, err := e.Plan(catalogue)
	if err != nil {
		m.ended, m.err = true, err
		return m, nil
	}
	m.job = plan.Start(ctx, 0)
	m.report, m.progress = writeup.OfExperiment(e, m.job.Results()), m.job.Progress()
	return m, listen(m.job)
}

func listen(job *sweep.Job) tea.Cmd {
	return func() tea.Msg {
		ended := false
		select {
		case <-job.Done():
			ended = true
		case <-time.After(refresh):
		}
		return newsMsg{job, job.Results(), job.Progress(), ended, job.Err()}
	}
}

// Update takes in the experiment's own news and ignores every other message. Once the work ends it asks for no more.
func (m *Model) Update(msg tea.Msg) tea.Cmd {
	news, is := msg.(newsMsg)
	if !is || news.job != m.job {
		return nil
	}
	m.report, m.progress, m.ended, m.err = writeup.OfExperiment(m.experiment, news.results), news.progress, news.ended, news.err
	if m.ended {
		return nil
	}
	return listen(m.job)
}

// Stop ends the work. What is finished stays on show.
func (m *Model) Stop() {
	if m.job != nil {
		m.job.Stop()
	}
}

// Running reports whether more results are to come.
func (m *Model) Running() bool { return !m.ended }

// Err returns what kept the experiment from running, a panic in a worker included. Draw shows it too.
func (m *Model) Err() error { return m.err }

// Scroll moves down the page by some rows, or up by a negative number. Draw keeps it within the page.
func (m *Model) Scroll(rows int) { m.scroll = max(m.scroll+rows, 0) }

// Draw shows the experiment in a canvas of any size: the plots first, then the verdicts, the tables and the method.
func (m *Model) Draw(c canvas.Canvas) {
	c = c.Sub(c.Bounds().Inset(1, 0))
	theme := c.Theme()
	if m.err != nil {
		c.Text(0, 0, m.experiment.Title, theme.Strong)
		c.Paragraph(0, 2, m.err.Error(), theme.Bad)
		return
	}
	heading := m.report.Heading(c.W, theme)
	drawLines(c, 0, heading)
	page := c.Sub(canvas.Rect{Y: len(heading) + 1, W: c.W, H: c.H - len(heading) - 2})
	below := m.drawPage(page)
	x := c.Spans(0, c.H-1, m.status(c.W/2, theme)...)
	if more := fmt.Sprintf("%s %d more lines", themes.Below, below); below > 0 && x+canvas.Width(more) < c.W {
		c.Right(c.H-1, more, theme.Accent)
	}
}

// drawPage returns how many rows lie below the window.
func (m *Model) drawPage(c canvas.Canvas) (below int) {
	theme, r := c.Theme(), m.report
	text := writeup.Spaced(folded(r.Verdicts(c.W, theme), c.W), r.Tables(c.W, theme), r.Method(c.W, theme))
	// The plots shrink by up to a third to fit the window, and line plots grow to fill most of it.
	natural := plot.Height(c.W, r.Plots...)
	tall := max(min(natural, c.H), natural*2/3)
	if len(r.Plots[0].Bars) > 0 {
		tall = natural
	} else {
		tall = max(tall, c.H*2/3)
	}
	hidden := max(tall+1+len(text)-c.H, 0)
	m.scroll = min(m.scroll, hidden)
	plot.Draw(c.Sub(canvas.Rect{Y: -m.scroll, W: c.W, H: tall}), r.Plots...)
	drawLines(c, tall+1-m.scroll, text)
	return hidden - m.scroll
}

// folded breaks the commands that are too long for the window, as a shell would take them.
func folded(lines []writeup.Line, width int) (fitting []writeup.Line) {
	for _, line := range lines {
		if len(line) != 1 || canvas.SpansWidth(line...) <= width {
			fitting = append(fitting, line)
			continue
		}
		for part := range strings.SplitSeq(strings.Join(canvas.Wrap(line[0].Text, width-8), " \\\n      "), "\n") {
			fitting = append(fitting, writeup.Line{{Text: part, Style: line[0].Style}})
		}
	}
	return fitting
}

func drawLines(c canvas.Canvas, top int, lines []writeup.Line) {
	for i, line := range lines {
		c.Spans(0, top+i, line...)
	}
}

func (m *Model) status(width int, theme *themes.Theme) writeup.Line {
	p := m.progress
	switch count := fmt.Sprintf("%d of %d runs", p.Finished, p.Runs); {
	case !m.ended:
		return writeup.Progress(p.Share, count, width, theme)
	case p.Finished < p.Runs:
		return writeup.Line{{Text: "Stopped after " + count + ".", Style: theme.Warning}}
	}
	return writeup.Line{{Text: fmt.Sprintf("%d runs. From a shell: conclave paper %s", p.Runs, m.experiment.Name), Style: theme.Muted}}
}
