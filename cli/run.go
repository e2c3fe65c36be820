package cli

import (
	"bufio"
	"slices"

	"github.com/spf13/cobra"

	"conclave/engine"
	"conclave/engine/export"
	"conclave/engine/scenario"
)

func (p *Program) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run TARGET",
		Short: "Print a run's transcript and summary, with no screen",
		Long:  "Play a run to its end, print what happened at each step and why, and sum it up.\n\n" + targetHelp,
		Example: `  conclave run maekawa
  conclave run ricart-agrawala --do "request 1" --do "at 0.5 kill 3"
  conclave run lamport --nodes 8 --set think=20 --until 1000 --summary
  conclave run examples/two-requests-cross.yaml --json --detail`,
		Args: oneTarget,
	}
	overrides := p.addTargetFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object, and no transcript")
	summaryOnly := cmd.Flags().Bool("summary", false, "print the summary, and no transcript")
	detail := cmd.Flags().Bool("detail", false, "list every entry or election too")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := p.load(cmd, args[0], overrides)
		if err != nil {
			return err
		}
		setup, defaultEnd := scenario.WithEnd(s.Setup)
		if err := scenario.CheckLength(setup); err != nil {
			return err
		}
		sim := engine.NewSim(setup)
		if *detail {
			sim.KeepDetail()
		}
		out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
		defer out.Flush()
		if !*asJSON {
			writeHeading(out, s.Setup)
		}
		if *asJSON || *summaryOnly {
			err = sim.Run(cmd.Context())
		} else {
			err = export.Play(cmd.Context(), sim, newTranscript(out, setup).write)
		}
		_ = out.Flush() // before the notes; Execute reports a failed write
		noteOddities(cmd, sim, defaultEnd)
		if err != nil {
			return err
		}
		result := sim.Result()
		if *asJSON {
			err = printJSON(cmd, result)
		} else {
			writeSummary(out, setup, result)
		}
		if err == nil && len(result.Violations) > 0 {
			return statusViolated
		}
		return err
	}
	return cmd
}

// noteOddities tells of the actions that changed nothing or never came, and of an end time that the user did not choose.
func noteOddities(cmd *cobra.Command, sim *engine.Sim, defaultEnd bool) {
	for _, notice := range sim.Notices() {
		note(cmd, "%v", notice)
	}
	untaken := sim.Setup().Script[len(sim.Taken()):]
	if i := slices.IndexFunc(untaken, func(a engine.Action) bool { return a.Verb != engine.DoSay }); i >= 0 && sim.Ending() == engine.TimeUp {
		note(cmd, "%s: the run ends at time %v, before %q", untaken[i].Source, sim.Setup().Until, untaken[i])
	}
	if defaultEnd && sim.Ending() == engine.TimeUp {
		note(cmd, "load or polls would keep this run going for ever, so it ends at time 100,000; --until sets another end")
	}
}
