package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"conclave/engine/sweep"
	"conclave/tui/writeup"
)

func (p *Program) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep TARGET... [--vary NAME=V1,V2,...]",
		Short: "Repeat runs over settings and seeds, and plot the means",
		Long: `Run each target at every combination of the varied values, once for each seed,
and print the means with their 95% confidence intervals. All targets meet the
same arrivals and crashes. With no script and no load, one is supplied.

A value in --set may be a formula of the nodes and what is varied, such as
'arrival=10*nodes'. A run that violates a property is reported with the command
that replays it, and the exit status is 1. Ctrl-C prints what is finished.

` + targetHelp + fmt.Sprintf("\n\nA sweep has at most %d rows and %d runs.", sweep.MaxRows, sweep.MaxRuns),
		Example: `  conclave sweep lamport ricart-agrawala maekawa --vary nodes=3,7,13,21
  conclave sweep maekawa sqrtn-g --vary arrival=15:60:5 --svg load.svg
  conclave sweep bully fast-bully --vary t2=5:40:5 --set t3=t2+10 --csv`,
		Args: func(cmd *cobra.Command, args []string) error { return oneTarget(cmd, args[:min(len(args), 1)]) },
	}
	var spec sweep.Spec
	varied := cmd.Flags().StringArray("vary", nil, "a setting, or nodes, and its values: `NAME=V1,V2,...` or NAME=FROM:TO:STEP (repeats)")
	cmd.Flags().IntVar(&spec.Seeds, "seeds", 10, "make `COUNT` runs for each row, with seeds from --seed up")
	overrides := p.addTargetFlags(cmd)
	_ = cmd.Flags().MarkHidden("blank") // a sweep never plays the demonstration
	cmd.Flags().BoolVar(&spec.Rounds, "rounds", false, "also measure each request's longest chain of messages")
	output := addSweepOutput(cmd)
	completeFlag(cmd, "vary", p.completeSetting)
	completeFlag(cmd, "seeds", cobra.NoFileCompletions)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		spec.Flags = *overrides
		if spec.Axes, err = parseAxes(*varied); err != nil {
			return err
		}
		if spec.Targets, err = openTargets(cmd, args); err != nil {
			return err
		}
		plan, err := sweep.NewPlan(p.Catalogue, spec)
		if err != nil {
			return err
		}
		results, err := output.run(cmd, plan)
		if err != nil {
			return err
		}
		return output.finish(cmd, sweepFindings{results: results, report: writeup.OfSweep(results), record: results.Record})
	}
	return cmd
}

func parseAxes(flags []string) ([]sweep.Axis, error) {
	axes := make([]sweep.Axis, len(flags))
	for i, flag := range flags {
		var err error
		if axes[i], err = sweep.ParseAxis(flag); err != nil {
			return nil, fmt.Errorf("--vary %.60q: %w", flag, err)
		}
	}
	return axes, nil
}

func openTargets(cmd *cobra.Command, names []string) ([]sweep.Target, error) {
	targets := make([]sweep.Target, len(names))
	for i, name := range names {
		source, err := open(cmd, name)
		if kind := strings.TrimPrefix(filepath.Ext(name), "."); errors.Is(err, fs.ErrNotExist) && (kind == "csv" || kind == "json") && cmd.Flags().Changed(kind) {
			return nil, fmt.Errorf("%w: --%s prints to standard output, so write --%[2]s > %s", err, kind, name)
		}
		if err != nil {
			return nil, err
		}
		targets[i] = sweep.Target{Name: name, Source: source}
	}
	return targets, nil
}
