package cli

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"conclave/tui"
	"conclave/tui/classroom"
)

func (p *Program) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve TARGET",
		Short: "Open a run live and let a class watch it over SSH",
		Long: `Open TARGET live, and let students follow it with plain ssh and the join code on
your screen. They can choose panes, look back, vote, and experiment on a copy of
their own. Only you change the shared run.

Without --listen, only this machine can join.

` + targetHelp,
		Example: `  conclave serve maekawa                   try it, from another terminal here
  conclave serve maekawa --listen :2222    let the class in`,
		Args: oneTarget,
	}
	overrides, theme, predict := p.addTargetFlags(cmd), addThemeFlag(cmd), addPredictFlag(cmd)
	address := cmd.Flags().String("listen", "", "the `ADDRESS` to listen on: HOST:PORT, or :PORT for all of this machine's (default 127.0.0.1:2222)")
	keyPath := cmd.Flags().String("host-key", "", "the `FILE` of the host key, made if it is not there (default conclave/host_key among your settings)")
	completeFlag(cmd, "listen", oneOf(classroom.Everywhere))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := p.screenOptions(*theme)
		if err != nil {
			return err
		}
		loaded, err := p.load(cmd, args[0], overrides)
		if err != nil {
			return err
		}
		if err := needTerminal(); err != nil {
			return err
		}
		room, err := p.openRoom(*address, *keyPath)
		if err != nil {
			return err
		}
		defer room.Close()
		options.Setup, options.Predict = loaded.Setup, *predict
		return showScreen(cmd, tui.NewTeacher(options, room))
	}
	return cmd
}

func (p *Program) openRoom(address, keyPath string) (*classroom.Room, error) {
	if keyPath == "" {
		folder, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("there is no place for the host key (%w): name a file with --host-key", err)
		}
		keyPath = filepath.Join(folder, "conclave", "host_key")
	}
	key, err := classroom.HostKey(keyPath)
	if err != nil {
		return nil, fmt.Errorf("%w\n--host-key names another file", err)
	}
	listener, err := classroom.Listen(address)
	if err != nil {
		return nil, fmt.Errorf("%w\n--listen names another address or port", err)
	}
	slog.SetDefault(slog.New(slog.DiscardHandler)) // the SSH library would log over the teacher's screen
	return classroom.Open(listener, key, p.Keys)
}
