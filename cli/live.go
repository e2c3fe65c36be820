package cli

import "github.com/spf13/cobra"

// addLive makes the root command open the live screen.
func (p *Program) addLive(root *cobra.Command) {
	p.addTargetFlags(root)
	root.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
}
