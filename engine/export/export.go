// Package export writes a run for other tools.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/suggest"
)

// Format is one way to write a run.
type Format struct {
	Name      string
	Extension string // with its dot
	Help      string

	write func(out *bufio.Writer, r *run) error
}

// Formats holds every format.
var Formats = []Format{
	{"svg", ".svg", "a space-time diagram for a slide or an exam paper", writeSVG},
	{"mermaid", ".mmd", "a sequence diagram for Markdown", writeMermaid},
	{"shiviz", ".log", "a log with vector clocks for ShiViz", writeShiViz},
	{"jsonl", ".jsonl", "one JSON object for each step", writeJSONL},
}

// Names returns the name of every format.
func Names() (names []string) {
	for _, f := range Formats {
		names = append(names, f.Name)
	}
	return names
}

// Find returns the format with a name, in any letter case.
func Find(name string) (Format, error) {
	i, err := suggest.Find("format", name, Names())
	return Formats[i], err
}

// Options chooses what is written. The zero value is everything.
type Options struct {
	From, To   int // the first and last step, counting from 1; 0 for the run's own
	NoCaptions bool
}

// Report is what there is to tell of an export.
type Report struct {
	Sim   *engine.Sim // after the last step that was written
	Notes []string    // limits of the format's reader that the export has met
}

// Write plays a setup from its start and writes it. Unless Options.To ends it, an endless run ends at
// scenario.DefaultEnd.
func (f Format) Write(ctx context.Context, w io.Writer, setup *engine.Setup, o Options) (Report, error) {
	if o.To == 0 {
		setup, _ = scenario.WithEnd(setup)
		if err := scenario.CheckLength(setup); err != nil {
			return Report{}, err
		}
	}
	r := &run{Options: o, ctx: ctx, setup: setup}
	if err := r.skipToStart(); err != nil {
		return r.Report, err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	if err := f.write(out, r); err != nil {
		return r.Report, err
	}
	return r.Report, out.Flush()
}

// run is the steps to write, which a format may play more than once.
type run struct {
	Options
	Report
	ctx   context.Context
	setup *engine.Setup
	start *engine.Sim // before the first of them
}

func (r *run) skipToStart() error {
	const batch = 1 << 16
	r.start = engine.NewSim(r.setup)
	for left := r.From - 1; left > 0; left -= batch {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if r.start.Advance(min(left, batch)) == 0 {
			break
		}
	}
	if _, more := r.start.NextTime(); r.From > 1 && !more && r.start.Err() == nil {
		return fmt.Errorf("there is no step %d: the run has %s", r.From, Count(r.start.Steps(), "step", "steps"))
	}
	return r.start.Err()
}

var errLastStep = errors.New("the last step")

// each hands the record of every step to see. Meanwhile r.Sim is the run just after that step.
func (r *run) each(see func(*engine.Event) error) error {
	r.Sim = r.start.Clone()
	err := Play(r.ctx, r.Sim, func(e *engine.Event) (err error) {
		if !r.NoCaptions || e.Caption() == "" {
			err = see(e)
		}
		if e.Step == r.To {
			return cmp.Or(err, errLastStep)
		}
		return err
	})
	if errors.Is(err, errLastStep) {
		return nil
	}
	return err
}

// failure returns the first error that a writer has met.
func failure(out *bufio.Writer) error {
	_, err := out.Write(nil)
	return err
}

// Play takes a run to its end and hands each step's record to see. It stops at an error of see or of the algorithm, or
// when ctx is done.
func Play(ctx context.Context, sim *engine.Sim, see func(*engine.Event) error) error {
	for e := sim.Observe(); e != nil; e = sim.Observe() {
		if err := cmp.Or(see(e), ctx.Err()); err != nil {
			return err
		}
	}
	return sim.Err()
}
