package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"conclave/engine/sweep"
	"conclave/engine/sweep/paper"
	"conclave/tui/writeup"
)

func (p *Program) paperCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "paper [NAME]",
		Short: "List or rerun the two papers' tables and figures",
		Long: `Simulate one of the papers' tables or figures, print the published values beside
the measured ones, and judge the paper's claims. With no NAME, list them.

The exit status is 1 only if a run violates a property that its algorithm should
keep. A variant that shows its paper's flaw is reported, with the command that
replays it, and so is a claim that does not hold: both are findings.`,
		Example: `  conclave paper
  conclave paper table1
  conclave paper mutex-vs-n --svg messages.svg`,
		Args:              func(cmd *cobra.Command, args []string) error { return noArguments(cmd, args[min(len(args), 1):]) },
		ValidArgsFunction: oneOf(paper.Names()...),
	}
	output := addSweepOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return listExperiments(cmd, output)
		}
		e, err := paper.Find(args[0])
		if err != nil {
			return err
		}
		plan, err := e.Plan(p.Catalogue)
		if err != nil {
			return err
		}
		results, err := output.run(cmd, plan)
		if err != nil {
			return err
		}
		record := func(row *sweep.Row) sweep.Record { return e.Record(results, row) }
		return output.finish(cmd, sweepFindings{results, writeup.OfExperiment(e, results), record, e.Fields(results), paper.Expected})
	}
	return cmd
}

func listExperiments(cmd *cobra.Command, output *sweepOutput) error {
	if output.csv || output.svg != "" {
		return usageError(cmd, "name an experiment, such as %s", paper.Names()[0])
	}
	if output.json {
		var list []sweep.Record
		for _, e := range paper.All() {
			list = append(list, sweep.Record{{Key: "name", Value: e.Name}, {Key: "title", Value: e.Title}, {Key: "source", Value: e.Source}})
		}
		return printJSON(cmd, sweep.Record{{Key: "experiments", Value: list}})
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, e := range paper.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", e.Name, e.Title, e.Source)
	}
	fmt.Fprintln(table, "\nRerun one with \"conclave paper NAME\".")
	return table.Flush()
}
