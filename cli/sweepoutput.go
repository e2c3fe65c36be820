package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"conclave/engine/files"
	"conclave/engine/sweep"
	"conclave/themes"
	"conclave/tui"
	"conclave/tui/canvas"
	"conclave/tui/writeup"
)

// sweepOutput holds the flags that sweep and paper share: how to work, and what to write.
type sweepOutput struct {
	workers          int
	json, csv, force bool
	svg, themeName   string
	theme            *themes.Theme
}

// sweepFindings is what either command has to write.
type sweepFindings struct {
	results  *sweep.Results
	report   *writeup.Report
	record   func(*sweep.Row) sweep.Record
	fields   []sweep.Field                        // for JSON, beside the rows
	expected func(*sweep.Row, sweep.Failure) bool // the violations that are findings, not faults; nil if none is
}

// verdict returns the exit status for a violation, or an error for a run that met a limit or a fault in its code.
func (f sweepFindings) verdict() (err error) {
	for _, row := range f.results.Rows {
		for _, failure := range row.Failures {
			if failure.Property == "" {
				err = errors.New("a run could not be finished: its row says why")
			} else if f.expected == nil || !f.expected(row, failure) {
				return statusViolated
			}
		}
	}
	if err == nil && !f.results.Complete() {
		return statusInterrupted
	}
	return err
}

func addSweepOutput(cmd *cobra.Command) *sweepOutput {
	o, flags := &sweepOutput{}, cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&o.json, "json", false, "print one JSON object, and no table or plot")
	flags.BoolVar(&o.csv, "csv", false, "print CSV, and no table or plot")
	flags.StringVar(&o.svg, "svg", "", "also write the plots to `FILE`, as a slide")
	flags.BoolVar(&o.force, "force", false, "let --svg replace a file")
	flags.StringVar(&o.themeName, "theme", "", "the plots' `THEME`: "+strings.Join(themes.Names(), ", "))
	flags.IntVar(&o.workers, "workers", 0, "make `COUNT` runs at a time (default one for each core)")
	completeFlag(cmd, "theme", oneOf(themes.Names()...))
	completeFlag(cmd, "workers", cobra.NoFileCompletions)
	return o
}

// check refuses now what would otherwise fail after the work.
func (o *sweepOutput) check(cmd *cobra.Command) (err error) {
	switch {
	case o.json && o.csv:
		return usageError(cmd, "choose one of --json and --csv")
	case cmd.Flags().Changed("workers") && (o.workers < 1 || o.workers > sweep.MaxWorkers):
		return fmt.Errorf("--workers is a whole number from 1 to %d, not %d", sweep.MaxWorkers, o.workers)
	case cmd.Flags().Changed("svg") && (o.svg == "" || o.svg[0] == '-'):
		return usageError(cmd, "--svg needs the name of a file")
	}
	if o.theme, err = themes.Find(cmp.Or(o.themeName, themes.Dark.Name)); err != nil || o.svg == "" {
		return err
	}
	if err := refusePicture(o.svg); err != nil {
		return err
	}
	if info, err := os.Stat(o.svg); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", o.svg)
	} else if files.Taken(o.svg) && !o.force {
		return fmt.Errorf("%s is already there: --force replaces it", o.svg)
	}
	if _, err := os.Stat(filepath.Dir(o.svg)); err != nil {
		return fmt.Errorf("cannot write %s: %w", o.svg, files.Cause(err))
	}
	return nil
}

// run makes a plan's runs, until Ctrl-C at the latest.
func (o *sweepOutput) run(cmd *cobra.Command, plan *sweep.Plan) (*sweep.Results, error) {
	if err := o.check(cmd); err != nil {
		return nil, err
	}
	for _, text := range plan.Notes {
		note(cmd, "%s", text)
	}
	job := plan.Start(cmd.Context(), o.workers)
	if printer := o.printerTo(cmd.ErrOrStderr()); printer.Styled {
		showSweepProgress(job, printer)
	}
	return job.Wait()
}

// showSweepProgress keeps a bar on one line until the job ends. Short work shows none.
func showSweepProgress(job *sweep.Job, to writeup.Printer) {
	const eraseLine = "\r" + ansi.EraseEntireLine
	defer fmt.Fprint(to.To, eraseLine)
	for start, wait := time.Now(), 400*time.Millisecond; ; wait = 100 * time.Millisecond {
		select {
		case <-job.Done():
			return
		case <-time.After(wait):
		}
		p, c := job.Progress(), canvas.New(to.Width-1, 1, to.Theme.Colourless())
		words := fmt.Sprintf("%d of %d runs, %v", p.Finished, p.Runs, time.Since(start).Round(time.Second))
		c.Spans(0, 0, writeup.Progress(p.Share, words, c.W, c.Theme())...)
		fmt.Fprint(to.To, "\r"+c.String())
	}
}

// printerTo fits a printer to a terminal, or else to a file or a pipe.
func (o *sweepOutput) printerTo(w io.Writer) writeup.Printer {
	const fileWidth, widest = 100, 132
	printer := writeup.Printer{To: w, Width: fileWidth, Theme: o.theme}
	beneath := w
	if watched, is := w.(*watchedWriter); is {
		beneath = watched.to
	}
	file, is := beneath.(*os.File)
	if !is || !term.IsTerminal(file.Fd()) {
		return printer
	}
	if width, _, err := term.GetSize(file.Fd()); err == nil && width > 0 {
		printer.Width = min(width, widest)
	}
	if remembered, err := themes.Find(tui.Disk{}.Preferences().Theme); err == nil && o.themeName == "" {
		printer.Theme = remembered
	}
	if os.Getenv("NO_COLOR") != "" {
		printer.Theme = printer.Theme.Colourless()
	}
	profile := colorprofile.Detect(file, os.Environ())
	printer.To, printer.Styled = &colorprofile.Writer{Forward: w, Profile: profile}, profile != colorprofile.NoTTY
	return printer
}

// finish writes the findings, and returns the exit status.
func (o *sweepOutput) finish(cmd *cobra.Command, f sweepFindings) (err error) {
	switch out := cmd.OutOrStdout(); {
	case o.json:
		err = f.results.WriteJSON(out, f.record, f.fields...)
	case o.csv:
		err = f.results.WriteCSV(out, f.record)
		stderr := o.printerTo(cmd.ErrOrStderr())
		stderr.Lines(f.report.Failures(stderr.Width, o.theme.Colourless()))
	case len(f.results.Rows) > 0:
		o.printerTo(out).Print(f.report)
	}
	if o.svg != "" && len(f.results.Rows) > 0 {
		err = errors.Join(err, files.Write(o.svg, o.force, f.report.WriteSVG))
	}
	if !f.results.Complete() {
		note(cmd, "interrupted after %d of %d runs", f.results.Finished, f.results.Runs)
	}
	return cmp.Or(err, f.verdict())
}
