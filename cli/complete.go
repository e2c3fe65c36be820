package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"conclave/engine"
	"conclave/engine/scenario"
)

// completeFlag tells the shell how to complete one of a command's flags.
func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err)
	}
}

// oneOf completes a flag that takes one of some words.
func oneOf(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
}

func startingWith(typed string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) })
}

// completeTarget offers the algorithms and lessons, and scenario files when none fits.
func (p *Program) completeTarget(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 && !strings.Contains(cmd.Use, "TARGET...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []string
	for _, a := range p.Catalogue {
		names = append(names, cobra.CompletionWithDesc(a.FullName(), a.Summary))
	}
	if cmd.Name() != "list" {
		names = append(names, lessonCompletions()...)
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveDefault
}

// setupSoFar returns the setup of a command line that is still being typed, or nil if it has no sound target.
func (p *Program) setupSoFar(cmd *cobra.Command, args []string) *engine.Setup {
	if len(args) == 0 || args[0] == "-" {
		return nil
	}
	if info, err := os.Stat(args[0]); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeDevice) != 0 {
		return nil
	}
	source, err := openTarget(args[0], nil)
	if err != nil {
		return nil
	}
	nodes, _ := cmd.Flags().GetString("nodes")
	s, err := source.Build(p.Catalogue, scenario.Overrides{Nodes: nodes, Blank: true})
	if err != nil {
		return nil
	}
	return s.Setup
}

// completeSetting offers NAME=, and then the values of that setting.
func (p *Program) completeSetting(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	algorithms := p.Catalogue
	if setup := p.setupSoFar(cmd, args); setup != nil {
		algorithms = engine.Catalogue{setup.Algorithm}
	}
	name, _, hasValue := strings.Cut(typed, "=")
	var words []string
	for _, setting := range settingsOf(algorithms) {
		if !hasValue {
			words = append(words, cobra.CompletionWithDesc(setting.Name+"=", setting.Help))
		} else if setting.Name == name {
			for _, value := range scenario.SettingValues(setting) {
				words = append(words, name+"="+value)
			}
		}
	}
	if hasValue {
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
	return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// settingsOf returns the first setting of each name among some algorithms.
func settingsOf(algorithms engine.Catalogue) (settings []*engine.Setting) {
	for _, a := range algorithms {
		for _, setting := range a.AllSettings() {
			if !slices.ContainsFunc(settings, func(known *engine.Setting) bool { return known.Name == setting.Name }) {
				settings = append(settings, setting)
			}
		}
	}
	return settings
}

func (p *Program) completeAction(cmd *cobra.Command, args []string, typed string) (lines []string, _ cobra.ShellCompDirective) {
	if setup := p.setupSoFar(cmd, args); setup != nil {
		lines = scenario.Complete(strings.TrimLeft(typed, `"'`), setup)
	}
	return lines, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
