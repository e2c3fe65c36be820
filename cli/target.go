package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"conclave/engine"
	"conclave/engine/scenario"
)

const targetHelp = `TARGET is an algorithm, as NAME or NAME:VARIANT, a lesson (see "conclave list"),
or a scenario file; - is standard input. Flags override the file.`

var oneTarget = oneArgument("name an algorithm or a scenario file: \"conclave list\" shows the algorithms")

// addTargetFlags gives a command the flags that override a target, and their completions. The result holds their
// values once the command runs.
func (p *Program) addTargetFlags(cmd *cobra.Command) *scenario.Overrides {
	o, flags := &scenario.Overrides{}, cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Nodes, "nodes", "", "`N` nodes, or a list of ids in ring order such as 3,1,4")
	flags.StringVar(&o.Seed, "seed", "", "the `NUMBER` that decides all chance (default 1)")
	flags.StringVar(&o.Until, "until", "", "end at this `TIME`, in simulated seconds")
	flags.StringArrayVar(&o.Set, "set", nil, "change a setting: `NAME=VALUE` (repeats)")
	flags.StringArrayVar(&o.Do, "do", nil, "add an `ACTION` to the script, such as \"at 2 kill 3\" (repeats)")
	flags.BoolVar(&o.Blank, "blank", false, "leave the algorithm's demonstration out")
	cmd.ValidArgsFunction = p.completeTarget
	completeFlag(cmd, "set", p.completeSetting)
	completeFlag(cmd, "do", p.completeAction)
	for _, name := range []string{"nodes", "seed", "until"} {
		completeFlag(cmd, name, cobra.NoFileCompletions)
	}
	return o
}

// open reads a target. Ctrl-C ends the wait for a terminal or a pipe.
func open(cmd *cobra.Command, target string) (scenario.Source, error) {
	for _, name := range []string{"nodes", "seed", "until"} {
		if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return scenario.Source{}, usageError(cmd, "--%s has no value", name)
		}
	}
	var source scenario.Source
	done := make(chan error, 1)
	go func() {
		var err error
		source, err = openTarget(target, cmd.InOrStdin())
		done <- err
	}()
	select {
	case err := <-done:
		return source, err
	case <-cmd.Context().Done():
		return scenario.Source{}, cmd.Context().Err()
	}
}

// load reads and checks a target.
func (p *Program) load(cmd *cobra.Command, target string, o *scenario.Overrides) (*scenario.Scenario, error) {
	source, err := open(cmd, target)
	if err != nil {
		return nil, err
	}
	s, err := source.Build(p.Catalogue, *o)
	if err != nil {
		return nil, p.suggestLesson(target, err)
	}
	if err := p.Keys.Stage(s.Setup); err != nil {
		return nil, err
	}
	for _, text := range s.Notes {
		note(cmd, "%s", text)
	}
	return s, engine.Rehearse(s.Setup)
}

// isFile reports whether a target is a file, or was surely meant as one.
func isFile(target string) bool {
	_, err := os.Stat(target)
	return err == nil || target == "-" || strings.ContainsAny(target, `./\`)
}
