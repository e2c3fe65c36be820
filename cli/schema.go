package cli

import (
	"github.com/spf13/cobra"

	"conclave/engine/scenario"
)

func (p *Program) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenario files, for editors",
		Long: `Print the JSON Schema of scenario files. An editor with a YAML language server
completes and checks a file that starts with this line:

  # yaml-language-server: $schema=scenario.schema.json`,
		Example:           "  conclave schema > scenario.schema.json",
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, err := scenario.Schema(p.Catalogue)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(data)
			}
			return err
		},
	}
}
