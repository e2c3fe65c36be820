package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"conclave/themes"
	"conclave/tui"
)

// addLive makes the root command open the live screen.
func (p *Program) addLive(root *cobra.Command) {
	overrides := p.addTargetFlags(root)
	theme, predict := addThemeFlag(root), addPredictFlag(root)
	rival := p.addVersusFlag(root)
	root.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := p.screenOptions(*theme)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			err = refuseTargetFlags(cmd)
		} else if cmd.Flags().Changed("versus") {
			options.Pair, err = p.loadPair(cmd, args[0], overrides, *rival)
		} else if loaded, failure := p.load(cmd, args[0], overrides); failure != nil {
			err = failure
		} else {
			options.Setup, options.Predict = loaded.Setup, *predict
		}
		if err != nil {
			return err
		}
		return showScreen(cmd, tui.New(options))
	}
}

func addThemeFlag(cmd *cobra.Command) *string {
	theme := cmd.Flags().String("theme", "", "the screen's `THEME`: "+strings.Join(themes.Names(), ", "))
	completeFlag(cmd, "theme", oneOf(themes.Names()...))
	return theme
}

func addPredictFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("predict", false, "stop before events and ask the class what will happen")
}

// screenOptions returns the options of the user's own screen, with no run chosen.
func (p *Program) screenOptions(theme string) (options tui.Options, err error) {
	options = tui.Options{
		Keys: p.Keys, Catalogue: p.Catalogue, NoColour: os.Getenv("NO_COLOR") != "", Files: tui.Disk{},
		MaySuspend: true, MayCompute: true,
	}
	if theme = cmp.Or(theme, os.Getenv("CONCLAVE_THEME")); theme != "" {
		options.Theme, err = themes.Find(theme)
	}
	return options, err
}

// refuseTargetFlags keeps flags that change a target from being ignored when there is none.
func refuseTargetFlags(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != "theme" {
			err = usageError(cmd, "--%s needs an algorithm or a scenario file to apply to", f.Name)
		}
	})
	return err
}

func needTerminal() error {
	if !term.IsTerminal(os.Stdout.Fd()) {
		return errors.New("the live screen needs a terminal, and the output is redirected: \"conclave run TARGET\" prints a transcript")
	}
	return nil
}

// showScreen runs a model until the user quits or a signal comes. The terminal is restored either way.
func showScreen(cmd *cobra.Command, model tea.Model) error {
	if err := needTerminal(); err != nil {
		return err
	}
	_, err := tea.NewProgram(model, tea.WithContext(cmd.Context()), tea.WithoutSignalHandler()).Run()
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case err != nil:
		return fmt.Errorf("the live screen: %w", err)
	}
	return nil
}
