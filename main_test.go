//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// asProgram is set in the environment of a test binary that is to be the program itself.
const asProgram = "CONCLAVE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func program(t testing.TB, folder string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Env = folder, []string{asProgram + "=1", "TERM=xterm-256color", "HOME=" + folder, "GORACE=atexit_sleep_ms=0"}
	return cmd
}

// terminal is a program on a pseudo-terminal, with an emulator at the other end.
type terminal struct {
	testing.TB
	cmd           *exec.Cmd
	keyboard, tty *os.File
	cooked        *term.State

	lock     sync.Mutex
	emulator *vt.Emulator
}

func onTerminal(t testing.TB, cmd *exec.Cmd) *terminal {
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { _, _ = tty.Close(), keyboard.Close() })
	s := &terminal{TB: t, cmd: cmd, keyboard: keyboard, tty: tty, emulator: vt.NewEmulator(100, 30)}
	s.cooked, _ = term.GetState(keyboard.Fd())
	if cmd.Stdin == nil {
		cmd.Stdin = tty
	}
	cmd.Stdout, cmd.Stderr = tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	if err := errors.Join(pty.Setsize(tty, &pty.Winsize{Cols: 100, Rows: 30}), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(s, keyboard) }()
	go func() { _, _ = io.Copy(keyboard, s.emulator) }()
	return s
}

func (s *terminal) Write(output []byte) (int, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.emulator.Write(output)
}

func (s *terminal) until(what string, holds func(*vt.Emulator) bool) {
	s.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		s.lock.Lock()
		done, screen := holds(s.emulator), s.emulator.String()
		s.lock.Unlock()
		if done {
			return
		}
		if time.Now().After(deadline) {
			s.Fatalf("waited in vain for %s:\n%s", what, screen)
		}
	}
}

// expect sends some keys, and waits for a text to show.
func (s *terminal) expect(keys, text string) *terminal {
	s.Helper()
	if _, err := s.keyboard.WriteString(keys); err != nil {
		s.Fatal(err)
	}
	s.until(text, func(e *vt.Emulator) bool { return strings.Contains(e.String(), text) })
	return s
}

// ends waits for the program to exit, and checks that it has left the terminal as it found it.
func (s *terminal) ends(keys string, status int) {
	s.Helper()
	_, _ = s.keyboard.WriteString(keys)
	if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != status {
		s.Errorf("the program ended with %v, not status %d", err, status)
	}
	s.until("the shell's screen", func(e *vt.Emulator) bool { return !e.IsAltScreen() })
	if now, err := term.GetState(s.keyboard.Fd()); err != nil || *now != *s.cooked {
		s.Errorf("the terminal's modes are not restored: %v", err)
	}
}

const right, left, end = "\x1b[C", "\x1b[D", "\x1b[F"

func TestALectureIsSavedAndReplayed(t *testing.T) {
	folder := t.TempDir()
	s := onTerminal(t, program(t, folder, "ricart-agrawala", "--do", "request 1")).expect("", "event 0/")
	s.expect(right+right, "event 2/").expect("3x", "kill 3").expect(end, "1 waits for 3, which is down")
	s.expect("v", "revive 3").expect("d", "delay 3 1").expect(right, "event 8/").expect(left, "event 7/")
	s.expect("s\r", "Saved ricart-agrawala-run.yaml").ends("q", 0)

	replayed, err := program(t, folder, "run", "ricart-agrawala-run.yaml").Output()
	typed, _ := program(t, folder, "run", "ricart-agrawala", "--do", "request 1", "--do", "at 1 step", "--do", "kill 3",
		"--do", "at 2 step", "--do", "revive 3", "--do", "delay 3 1").Output()
	if err != nil || string(replayed) != string(typed) {
		t.Errorf("the saved file replays as (%v)\n%s\nnot as\n%s", err, replayed, typed)
	}

	s = onTerminal(t, program(t, folder, "ricart-agrawala-run.yaml")).expect("", "event 0/")
	s.expect(end+"s\x15no/such.yaml\r", "cannot write").expect("\x15~/again.yaml\r", "Saved ~/again.yaml").ends("\x03", 0)
	first, _ := os.ReadFile(filepath.Join(folder, "ricart-agrawala-run.yaml"))
	if second, _ := os.ReadFile(filepath.Join(folder, "again.yaml")); string(first) != string(second) {
		t.Errorf("saved\n%s\nand then\n%s", first, second)
	}
}

func TestALessonOpensByNameAndLeadsOn(t *testing.T) {
	s := onTerminal(t, program(t, t.TempDir(), "tour")).expect("", "A tour of the keys").expect(" ", "space  plays on")
	s.expect(")))))))", "next lesson: clocks").expect(" ", "Who was first?").ends("q", 0)
}

func TestTerminationRestoresTheTerminal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		s := onTerminal(t, program(t, t.TempDir(), "maekawa", "--set", "think=5")).expect("", "event 0/").expect(" ", "space pause")
		if err := s.cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		s.ends("", 130)
	}
}

func TestSuspendingGivesTheShellItsTerminal(t *testing.T) {
	shell, err := exec.LookPath("bash")
	if err != nil {
		t.Skip(err)
	}
	cmd := program(t, t.TempDir())
	cmd.Env = append(cmd.Env, "PS1=ready> ", "conclave="+cmd.Path)
	cmd.Path, cmd.Args = shell, []string{shell, "--norc", "-i"}
	s := onTerminal(t, cmd).expect("", "ready>").expect("\"$conclave\" bully\r", "event 0/").expect(right, "event 1/")
	s.expect("\x1a", "Stopped").expect("fg\r", "event 1/").expect(right, "event 2/").expect("q", "ready>").ends("exit\r", 0)
}

func TestThemeAndPaceAreRemembered(t *testing.T) {
	folder := t.TempDir()
	onTerminal(t, program(t, folder)).expect("", "leader election").expect("\r", "event 0/").expect("+TTT", "theme is ascii").ends("q", 0)
	onTerminal(t, program(t, folder, "bully")).expect("", "| 2x").ends("q", 0)
	onTerminal(t, program(t, folder, "bully", "--theme", "light")).expect("", "‖ 2×").ends("q", 0)

	homeless := program(t, folder, "bully")
	homeless.Env = append(homeless.Env, "HOME="+os.DevNull)
	onTerminal(t, homeless).expect("", "1×").expect("+", "2×").ends("q", 0)
}

func TestAScenarioOnStandardInputLeavesTheKeysWorking(t *testing.T) {
	cmd := program(t, t.TempDir(), "-")
	cmd.Stdin = strings.NewReader("algorithm: lamport\nscript: [request 2]\n")
	onTerminal(t, cmd).expect("", "event 0/").expect(right, "request 2").ends("q", 0)
}

func TestTheScreenIsRefusedClearly(t *testing.T) {
	for want, args := range map[string][]string{
		"conclave run":       {"maekawa"},
		`"light"`:            {"maekawa", "--theme", "ligth"},
		"--nodes needs an a": {"--nodes", "4"},
	} {
		cmd := program(t, t.TempDir(), args...)
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), want) || strings.Contains(string(output), "\x1b") {
			t.Errorf("%v gave status %d and %q", args, cmd.ProcessState.ExitCode(), output)
		}
	}
}
