// Package cli is the command line: one file for each command.
package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"conclave/engine"
	"conclave/engine/suggest"
	"conclave/tui"
)

// Program is what main hands over.
type Program struct {
	Catalogue engine.Catalogue
	Keys      tui.KeyMap
}

func init() {
	cobra.EnableCommandSorting, cobra.EnableCaseInsensitive = false, true
	cobra.MousetrapHelpText = "" // a double click on Windows opens the start screen
}

// commands returns every command, in the order of the help.
func (p *Program) commands() []*cobra.Command {
	return []*cobra.Command{
		p.runCommand(),
		p.checkCommand(),

		p.sweepCommand(),
		p.paperCommand(),
		p.exportCommand(),
		p.serveCommand(),
		p.quorumsCommand(),
		p.listCommand(),
		p.schemaCommand(),
	}
}

func (p *Program) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "conclave [TARGET]",
		Short: "Watch distributed mutual exclusion and leader election, one message at a time",
		Long: `Conclave shows distributed mutual exclusion and leader election one message at a
time. Step forward and back, and kill, revive or delay nodes by keypress.

With no TARGET it opens the start screen.
` + targetHelp + `

Exit status: 0 all properties held; 1 one was violated; 2 bad input or usage;
3 check stopped at a limit before it could answer.`,
		Example: `  conclave                                 pick an algorithm or a lesson
  conclave maekawa                         step through its demonstration
  conclave bully --nodes 8 --blank         start from nothing, and act by keypress
  conclave run lamport --do "request 1"    print a transcript
  conclave check maekawa:as-published      find the flaw in the paper`,
		Args:              p.targetOrCommand,
		ValidArgsFunction: p.completeTarget,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	root.SetVersionTemplate("conclave {{.Version}}\n")
	root.SetFlagErrorFunc(p.explainFlag)
	root.AddCommand(p.commands()...)
	p.addLive(root)
	return root
}

// addCompletion adds cobra's command for completions, but has it refuse an unknown shell. Cobra's own would print its
// help into the user's start-up script.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		return suggest.Unknown("shell", args[0], commandNames(cmd))
	}
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	return names
}

// targetOrCommand refuses a first word that is nearer to a command than to a target.
func (p *Program) targetOrCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if !p.isBuiltIn(args[0]) && !isFile(args[0]) {
		return suggest.Unknown("command or algorithm", args[0], slices.Concat(commandNames(root), p.builtInNames()))
	}
	return oneTarget(root, args)
}

// explainFlag adds the nearest flag to the message about an unknown one.
func (p *Program) explainFlag(cmd *cobra.Command, err error) error {
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		name := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			name = "-" + letters
		}
		err = suggest.Unknown("flag", name, names)
		if setting := strings.TrimLeft(name, "-"); cmd.Flags().Lookup("set") != nil && p.Catalogue.WithSetting(setting) != nil {
			err = fmt.Errorf("unknown flag %q: %s is a setting, so write --set %[2]s=VALUE", name, setting)
		}
	}
	return usageError(cmd, "%w", err)
}

// usageError returns an error that points to the command's help.
func usageError(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%w\nSee \"%s --help\".", fmt.Errorf(format, args...), cmd.CommandPath()) //nolint:revive,staticcheck // shown as a sentence
}

// oneArgument is the check of a command that takes exactly one argument.
func oneArgument(missing string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(cmd, "%s", missing)
		}
		return noArguments(cmd, args[1:])
	}
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	hint := ""
	if cmd.Flags().Changed("do") {
		hint = ": put each action in quotes, as in --do \"kill 1\""
	} else if _, err := strconv.Atoi(args[0]); err == nil && cmd.Flags().Lookup("nodes") != nil {
		hint = ": for that many nodes, write --nodes " + args[0]
	} else if slices.Contains(commandNames(cmd), args[0]) {
		hint = fmt.Sprintf(": the command comes first, as in \"conclave %s TARGET\"", args[0])
	}
	return usageError(cmd, "unexpected %.60q%s", strings.Join(args, " "), hint)
}
