package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"conclave/engine/export"
	"conclave/engine/files"
	"conclave/engine/scenario"
)

type exportFlags struct {
	format, output, steps string
	force, noCaptions     bool
}

func (p *Program) exportCommand() *cobra.Command {
	var formats strings.Builder
	for _, f := range export.Formats {
		fmt.Fprintf(&formats, "  %-8s %s\n", f.Name, f.Help)
	}
	cmd := &cobra.Command{
		Use:   "export TARGET --format FORMAT",
		Short: "Write a run as a diagram or a log for other tools",
		Long:  "Write a run for other tools, in one of these formats:\n\n" + formats.String() + "\n" + targetHelp,
		Example: `  conclave export maekawa -o maekawa.svg
  conclave export bully --format mermaid
  conclave export lamport --set think=5 --steps 100:160 --format shiviz`,
		Args: oneTarget,
	}
	var flags exportFlags
	cmd.Flags().StringVarP(&flags.format, "format", "f", "", "the `FORMAT`; the default follows the name of the output")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to this `FILE`, and not to standard output")
	cmd.Flags().BoolVar(&flags.force, "force", false, "replace the file if it is there")
	cmd.Flags().StringVar(&flags.steps, "steps", "", "only the steps `FROM:TO`, as the transcript numbers them")
	cmd.Flags().BoolVar(&flags.noCaptions, "no-captions", false, "leave the captions out")
	overrides := p.addTargetFlags(cmd)
	completeFlag(cmd, "format", oneOf(export.Names()...))
	completeFlag(cmd, "steps", cobra.NoFileCompletions)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := p.load(cmd, args[0], overrides)
		if err != nil {
			return err
		}
		report, err := flags.export(cmd, s)
		if err != nil {
			return err
		}
		noteOddities(cmd, report.Sim, report.Sim.Setup().Until != s.Until)
		for _, text := range report.Notes {
			note(cmd, "%s", text)
		}
		for _, v := range report.Sim.Violations() {
			note(cmd, "the run violates a property (%s) at time %v: %s", v.Property, v.Time, v.Text)
			err = statusViolated
		}
		return err
	}
	return cmd
}

func (f exportFlags) export(cmd *cobra.Command, s *scenario.Scenario) (report export.Report, err error) {
	if err := refusePicture(f.output); err != nil {
		return report, err
	}
	format, err := f.chooseFormat()
	if err != nil {
		return report, usageError(cmd, "%w", err)
	}
	options := export.Options{NoCaptions: f.noCaptions}
	if options.From, options.To, err = parseSteps(f.steps); err != nil {
		return report, err
	}
	write := func(w io.Writer) (err error) {
		report, err = format.Write(cmd.Context(), w, s.Setup, options)
		return err
	}
	if f.output == "" || f.output == "-" {
		err = write(cmd.OutOrStdout())
	} else if err = files.Write(f.output, f.force, write); errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%w: --force replaces it", err)
	}
	if errors.Is(err, export.ErrTooLong) {
		err = fmt.Errorf("%w: choose a part with --steps or --until", err)
	}
	return report, err
}

func (f exportFlags) chooseFormat() (export.Format, error) {
	if f.format != "" {
		return export.Find(f.format)
	}
	for _, format := range export.Formats {
		if extension := strings.ToLower(filepath.Ext(f.output)); extension == format.Extension || extension == "."+format.Name {
			return format, nil
		}
	}
	return export.Format{}, fmt.Errorf("choose a --format: %s", strings.Join(export.Names(), ", "))
}

// refusePicture refuses a name that promises a kind of picture which Conclave does not draw.
func refusePicture(path string) error {
	if extension := filepath.Ext(path); slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".pdf"}, strings.ToLower(extension)) {
		return fmt.Errorf("cannot write %s: pictures are SVG, so name it %s.svg", path, strings.TrimSuffix(path, extension))
	}
	return nil
}

// parseSteps reads FROM:TO, of which either may be left out.
func parseSteps(text string) (from, to int, err error) {
	first, last, ranged := strings.Cut(strings.Replace(text, "..", ":", 1), ":")
	sound := ranged || text == ""
	number := func(digits string) int {
		n, err := strconv.Atoi(strings.TrimSpace(digits))
		sound = sound && (digits == "" || err == nil && n >= 1)
		return n
	}
	if from, to = number(first), number(last); !sound || to != 0 && to < from {
		return 0, 0, fmt.Errorf("--steps takes FROM:TO, counting from 1, such as 10:40, 10: or :40, and not %.40q", text)
	}
	return from, to, nil
}
