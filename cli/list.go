package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"conclave/engine"
	"conclave/engine/scenario"
)

func (p *Program) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list [ALGORITHM]",
		Short: "List the algorithms with their variants and settings, and the lessons",
		Long: `List the algorithms with their variants and settings, and the lessons. For one
algorithm, list its settings, messages, timers and actions.`,
		Example:           "  conclave list\n  conclave list sqrtn-g",
		ValidArgsFunction: p.completeTarget,
		Args:              func(cmd *cobra.Command, args []string) error { return noArguments(cmd, args[min(len(args), 1):]) },
		RunE: func(cmd *cobra.Command, args []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			defer table.Flush()
			if len(args) == 0 {
				listAlgorithms(table, p.Catalogue)
				listSettings(table, p.Catalogue)
				listLessons(table)
				return nil
			}
			a, err := p.Catalogue.Find(args[0])
			if err == nil {
				describeAlgorithm(table, a)
			}
			return err
		},
	}
}

var families = []engine.Family{engine.MutualExclusion, engine.Election}

func ofFamily(cat engine.Catalogue, family engine.Family) engine.Catalogue {
	return slices.DeleteFunc(slices.Clone(cat), func(a *engine.Algorithm) bool { return a.Family() != family })
}

func listAlgorithms(table io.Writer, cat engine.Catalogue) {
	for _, family := range families {
		fmt.Fprintf(table, "Algorithms for %v\tN\tidea\n", family)
		for _, a := range ofFamily(cat, family) {
			fmt.Fprintf(table, "  %s\t%d\t%s\n", a.FullName(), a.Nodes, summary(a))
		}
		fmt.Fprintln(table)
	}
}

func summary(a *engine.Algorithm) string {
	if a.Flaw != "" {
		return fmt.Sprintf("%s (flaw: %s)", a.Summary, a.Flaw)
	}
	return a.Summary
}

// listSettings lists each setting once, under the algorithms that have it.
func listSettings(table io.Writer, cat engine.Catalogue) {
	var headings []string
	groups := map[string][]*engine.Setting{}
	for _, a := range cat {
		for _, setting := range a.AllSettings() {
			heading := usersOf(setting, cat)
			if groups[heading] == nil {
				headings = append(headings, heading)
			}
			if !slices.Contains(groups[heading], setting) {
				groups[heading] = append(groups[heading], setting)
			}
		}
	}
	for i, heading := range headings {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "Settings of %s, with their defaults\n", heading)
		writeSettings(table, groups[heading])
	}
}

// usersOf names the algorithms that have a setting.
func usersOf(setting *engine.Setting, cat engine.Catalogue) string {
	users := slices.DeleteFunc(slices.Clone(cat), func(a *engine.Algorithm) bool { return !slices.Contains(a.AllSettings(), setting) })
	if len(users) == len(cat) {
		return "every algorithm"
	}
	if family := users[0].Family(); slices.Equal(users, ofFamily(cat, family)) {
		return family.String()
	}
	var names []string
	for _, a := range users {
		if !slices.Contains(names, a.Name) {
			names = append(names, a.FullName())
		}
	}
	return strings.Join(names, ", ")
}

func writeSettings(table io.Writer, settings []*engine.Setting) {
	for _, s := range settings {
		fmt.Fprintf(table, "  %-10s\t%-6s\t%s (%s)\n", s.Name, s.Default, s.Help, s.Accepts())
	}
}

func describeAlgorithm(table io.Writer, a *engine.Algorithm) {
	fmt.Fprintf(table, "%s: %v, %d nodes by default\n%s\n\n", a.Title, a.Family(), a.Nodes, summary(a))
	fmt.Fprintf(table, "Messages\t%s\nTimers\t%s\n", strings.Join(a.MessageNames(), ", "), strings.Join(a.TimerNames(), ", "))
	fmt.Fprint(table, "\nSettings, with their defaults\n")
	writeSettings(table, a.AllSettings())
	fmt.Fprint(table, "\nActions, each with an optional \"at TIME\" before it\n")
	for _, form := range scenario.Forms(a) {
		fmt.Fprintf(table, "  %s\t%s\n", form.Usage, form.Help)
	}
}
