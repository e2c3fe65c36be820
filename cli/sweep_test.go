//go:build unix

package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/creack/pty"

	"conclave/engine"
)

func TestSweepsReplayCommandsShowTheSameViolation(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.WriteFile(folder+"/it's mine.yaml", []byte("algorithm: bully\nset: {delay: 1..2}\nscript:\n  - partition 1,2 | 3,4,5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	shell := func(command string, into any) {
		cmd := exec.Command("sh", "-c", command+" --json")
		cmd.Dir = folder
		out, _ := cmd.Output()
		if err := json.Unmarshal(out, into); err != nil || cmd.ProcessState.ExitCode() != 1 {
			t.Fatalf("%s: %v, %v\n%s", command, cmd.ProcessState, err, out)
		}
	}
	type violation struct {
		Property engine.Property
		Time     float64
		Nodes    []int
	}
	for _, arguments := range []string{
		"maekawa:no-inquire lamport --vary think=3,4 --seed 7",
		"lamport --set fifo=false --set delay=exp:2 --set 'think=2*nodes' --until 9000",
		"sqrtn-g:as-published --until 70000",
		`"it's mine.yaml" --do 'at 1 elect 1' --vary t2=10,20`,
	} {
		var sweep struct {
			Rows []struct {
				Violations []struct {
					violation
					Replay string
				}
			}
		}
		shell("conclave sweep --seeds 2 "+arguments, &sweep)
		if len(sweep.Rows[0].Violations) == 0 {
			t.Errorf("%s reports no violation", arguments)
		}
		for _, reported := range sweep.Rows[0].Violations {
			var run struct{ Violations []violation }
			if shell(reported.Replay, &run); !reflect.DeepEqual(run.Violations[len(run.Violations)-1], reported.violation) {
				t.Errorf("%s gives %+v, want %+v", reported.Replay, run.Violations, reported.violation)
			}
		}
	}
}

func TestSweepShowsProgressAndKeepsWhatIsFinishedAtCtrlC(t *testing.T) {
	t.Parallel()
	terminal, stderr, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	defer terminal.Close()
	var out bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "conclave", "sweep", "lamport", "--vary", "think=0.1,1e7", "--until", "1e9", "--seeds", "2", "--csv")
	cmd.Stdout, cmd.Stderr, cmd.Env = &out, stderr, append(os.Environ(), "TERM=xterm")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stderr.Close()
	for bar, line := bufio.NewReader(terminal), ""; !strings.Contains(line, "2 of 4 runs"); {
		if line, err = bar.ReadString('\r'); err != nil {
			t.Fatal(err)
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
	if lines := strings.Fields(out.String()); cmd.ProcessState.ExitCode() != 130 || len(lines) != 2 || !strings.HasPrefix(lines[1], "lamport,3,10000000,2,") {
		t.Errorf("%v, with the output\n%s", cmd.ProcessState, &out)
	}
}
