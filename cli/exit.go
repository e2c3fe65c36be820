package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"conclave/engine/files"
	"conclave/engine/scenario"
)

// status is an exit status. As an error, it ends a command that has already said all there is to say.
type status int

const (
	statusHeld       status = 0
	statusViolated   status = 1
	statusBadInput   status = 2
	statusIncomplete status = 3

	// As a shell reports a program that SIGINT or SIGPIPE ended.
	statusInterrupted status = 130
	statusClosedPipe  status = 141
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command line and returns the exit status.
func Main(p Program) int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	return p.Execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Execute runs one command until it is done or ctx is, and returns the exit status.
func (p *Program) Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (exit int) {
	defer func() {
		if cause := recover(); cause != nil {
			exit = int(report(stderr, fmt.Errorf("internal error: %v", cause)))
		}
	}()
	out := &watchedWriter{to: stdout}
	root := p.rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)
	addCompletion(root) // it keeps the output that is set by now
	err := root.ExecuteContext(ctx)
	if out.err != nil {
		err = fmt.Errorf("cannot write the output: %w", files.Cause(out.err))
	}
	return int(report(stderr, err))
}

func report(stderr io.Writer, err error) status {
	if exit, is := errors.AsType[status](err); is {
		return exit
	}
	switch {
	case err == nil:
		return statusHeld
	case errors.Is(err, syscall.EPIPE):
		return statusClosedPipe
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "conclave: interrupted")
		return statusInterrupted
	}
	fmt.Fprint(stderr, "conclave: ")
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(stderr, scenario.Clean(line))
	}
	return statusBadInput
}

// watchedWriter remembers a failed write, so that no command can lose its results and still report success.
type watchedWriter struct {
	to  io.Writer
	err error
}

func (w *watchedWriter) Write(data []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(data)
	}
	return n, w.err
}

// note tells the user something on standard error.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "conclave:", scenario.Clean(fmt.Sprintf(format, args...)))
}

// printJSON prints a result as one object on one line.
func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}
