package cli

import (
	"github.com/spf13/cobra"

	"conclave/engine/scenario"
	"conclave/engine/versus"
)

func (p *Program) addVersusFlag(cmd *cobra.Command) *string {
	rival := cmd.Flags().String("versus", "", "run another `ALGORITHM` side by side, under the same script")
	completeFlag(cmd, "versus", oneOf(p.Catalogue.Names()...))
	return rival
}

// loadPair reads and checks a target for its own algorithm and a rival.
func (p *Program) loadPair(cmd *cobra.Command, target string, o *scenario.Overrides, rival string) (*versus.Pair, error) {
	if cmd.Flags().Changed("predict") {
		return nil, usageError(cmd, "--predict asks about one run, and --versus shows two: leave one of them out")
	}
	if rival == "" {
		return nil, usageError(cmd, "--versus has no value")
	}
	source, err := open(cmd, target)
	if err != nil {
		return nil, err
	}
	return versus.Open(source, p.Catalogue, *o, rival)
}
