package classroom

import (
	"bytes"
	"errors"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"

	"conclave/algorithms"
	"conclave/engine/scenario"
	"conclave/tui"
)

var keys = tui.KeyMap{{Bindings: []tui.Binding{
	{Command: tui.Forward, Keys: []string{"n"}}, {Command: tui.Back, Keys: []string{"b"}}, {Command: tui.Play, Keys: []string{"p"}},
	{Command: tui.Fork, Keys: []string{"K"}}, {Command: tui.Rejoin, Keys: []string{"J"}}, {Command: tui.Kill, Keys: []string{"x"}},
	{Command: tui.ShowChart, Keys: []string{"a"}}, {Command: tui.ShowSpaceTime, Keys: []string{"y"}},
}}}

type fixture struct {
	*testing.T
	room    *Room
	teacher *tui.Teacher
	address string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T, change func(*limits)) *fixture {
	t.Parallel()
	limits := usualLimits
	change(&limits)
	listener := must(Listen("127.0.0.1:0"))
	f := &fixture{T: t, address: listener.Addr().String()}
	f.room = must(open(listener, must(HostKey(filepath.Join(t.TempDir(), "key"))), keys, limits))
	t.Cleanup(f.room.Close)
	built := must(scenario.Named("maekawa").Build(algorithms.Catalogue(), scenario.Overrides{Set: []string{"think=5"}}))
	f.teacher = tui.NewTeacher(tui.Options{Keys: keys, Setup: built.Setup}, f.room)
	f.teacher.Update(tea.WindowSizeMsg{Width: 100, Height: 30})
	return f
}

func (f *fixture) press(keys string) {
	for _, key := range keys {
		f.teacher.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
		f.teacher.View()
	}
}

func (f *fixture) until(what string, holds func() bool) {
	f.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatal("waited in vain for", what)
		}
	}
}

func (f *fixture) dial(code func() (string, error)) (*gossh.Client, error) {
	const most = 10
	client, err := gossh.Dial("tcp", f.address, &gossh.ClientConfig{
		Auth: []gossh.AuthMethod{gossh.RetryableAuthMethod(gossh.PasswordCallback(code), most)}, HostKeyCallback: gossh.InsecureIgnoreHostKey(),
	})
	if err == nil {
		f.Cleanup(func() { _ = client.Close() })
	}
	return client, err
}

func (f *fixture) rightCode() (string, error) { return f.room.invitation.Code, nil }

// student is a client with a terminal.
type student struct {
	*fixture
	*gossh.Session
	client   *gossh.Client
	keyboard io.Writer

	mutex    sync.Mutex
	terminal *vt.Emulator
}

func (f *fixture) join(columns, rows int) *student {
	s := &student{fixture: f, client: must(f.dial(f.rightCode)), terminal: vt.NewEmulator(min(columns, 500), min(rows, 130))}
	s.Session = must(s.client.NewSession())
	s.Stdout, s.Stderr, s.keyboard = s, s, must(s.StdinPipe())
	if err := errors.Join(s.RequestPty("xterm-256color", rows, columns, nil), s.Shell()); err != nil {
		f.Fatal(err)
	}
	return s
}

func (s *student) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, err := s.terminal.Write(bytes.ReplaceAll(data, []byte("\x1b]11;?\a"), nil)) // nobody reads the emulator's answers
	return len(data), err
}

func (s *student) screen() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.terminal.String()
}

func (s *student) expect(keys, text string) *student {
	s.Helper()
	_, _ = io.WriteString(s.keyboard, keys)
	s.until(text, func() bool { return strings.Contains(s.screen(), text) })
	return s
}

func (f *fixture) watching(count int) {
	f.Helper()
	f.until("the attendance", func() bool { return f.room.register.attendance().Watching == count })
}

// Under the race detector, this shows that the teacher, the stage and the copies share nothing that changes.
func TestEveryoneWorksAtOnce(t *testing.T) {
	f := start(t, func(*limits) {})
	f.press("nnnnnnnnnn")
	follower, drawer, looker, forker := f.join(100, 30), f.join(90, 28).expect("ay", "own panes"), f.join(100, 30), f.join(100, 30)
	looker.expect("", "LIVE").expect("bb", "event 8/")
	forker.expect("", "LIVE").expect("Kxp", "YOUR COPY")
	for range 10 {
		f.press("nnnnnnbnnnnn")
		looker.expect("bn", "LOOKING BACK")
		time.Sleep(frameGap / 2)
	}
	f.press("bbx")
	follower.expect("", "kill 1").expect("", "event 109/")
	drawer.expect("", "event 109/")
	looker.expect("", "event 8/").expect("J", "event 109/")
	forker.expect("J", "event 109/")
}

func TestAFullClassSaysSoAndAFreeSeatIsTaken(t *testing.T) {
	f := start(t, func(l *limits) { l.viewers = 1 })
	first := f.join(80, 24).expect("", "LIVE")
	if _, err := first.client.NewSession(); err == nil {
		t.Error("one connection got two screens")
	}
	f.join(80, 24).expect("", "the class is full")
	_ = first.client.Close()
	f.watching(0)
	f.join(80, 24).expect("", "LIVE")
}

func TestWrongCodesAreFewSlowAndLockNobodyOut(t *testing.T) {
	f := start(t, func(l *limits) { l.freeWrongs, l.wrongDelay = 1, 100*time.Millisecond })
	began, tries := time.Now(), 0
	for range 3 {
		if _, err := f.dial(func() (string, error) { tries++; return "", nil }); err == nil {
			t.Fatal("an empty code was let in")
		}
	}
	f.join(80, 24).expect("", "LIVE")
	if least := 8 * f.room.wrongDelay; tries < 9 || tries > 12 || time.Since(began) < least {
		t.Errorf("three connections were asked %d times in %v", tries, time.Since(began))
	}
}

func TestIdleConnectionsMakeWayAndTimeOut(t *testing.T) {
	closes := func(t *testing.T, conn net.Conn) {
		_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
		if _, err := io.ReadAll(conn); err != nil {
			t.Error("an idle connection stayed open:", err)
		}
	}
	t.Run("make way", func(t *testing.T) {
		f := start(t, func(l *limits) { l.waiting = 2 })
		watcher := f.join(80, 24).expect("", "LIVE")
		oldest, newer := must(net.Dial("tcp", f.address)), must(net.Dial("tcp", f.address))
		defer oldest.Close()
		defer newer.Close()
		f.join(80, 24).expect("", "LIVE")
		closes(t, oldest)
		watcher.expect("K", "YOUR COPY")
	})
	t.Run("time out", func(t *testing.T) {
		f := start(t, func(l *limits) { l.joinTime = 2 * time.Second })
		watcher, silent := f.join(80, 24).expect("", "LIVE"), must(net.Dial("tcp", f.address))
		defer silent.Close()
		_ = must(f.dial(f.rightCode)).Wait() // it has the code, but never asks for a screen
		closes(t, silent)
		watcher.expect("K", "YOUR COPY")
	})
}

func TestWindowsOfAnySizeAreDrawnWithinTheLimit(t *testing.T) {
	f := start(t, func(*limits) {})
	s := f.join(1<<30, 1<<30).expect("", "LIVE")
	if rows := strings.Split(s.screen(), "\n"); !strings.Contains(rows[maxRows-2], "LIVE") || len([]rune(strings.TrimRight(rows[1], " "))) != maxColumns {
		t.Errorf("the picture is not %d by %d", maxColumns, maxRows)
	}
	_, _ = s.WindowChange(1, 1), s.WindowChange(0, 0)
	s.until("the usual size", func() bool { return strings.Contains(strings.Split(s.screen(), "\n")[22], "LIVE") })
}

func TestAnEndlessPasteEndsOnlyItsSender(t *testing.T) {
	f := start(t, func(*limits) {})
	other := f.join(80, 24)
	f.join(80, 24).expect("", "LIVE").expect("\x1b[200~"+strings.Repeat("n", 2*maxSequence), "too long a paste")
	f.press("n")
	other.expect("", "event 1/")
}

func TestAStalledViewerIsDroppedAndHoldsNobodyUp(t *testing.T) {
	f := start(t, func(l *limits) { l.stallTime = 2 * time.Second })
	other := f.join(80, 24)
	channel, _, err := must(f.dial(f.rightCode)).OpenChannel("session", nil) // nothing is ever read or answered
	if err != nil {
		t.Fatal(err)
	}
	_, _ = channel.SendRequest("pty-req", true, gossh.Marshal(struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}{Term: "xterm", Columns: maxColumns, Rows: maxRows, Modes: "\x00"}))
	_, _ = channel.SendRequest("shell", true, nil)
	f.watching(2)
	f.press("nn")
	other.expect("", "event 2/")
	f.watching(1)
	other.expect("b", "LOOKING BACK")
}

func TestAPanicEndsOnlyItsViewer(t *testing.T) {
	f := start(t, func(*limits) {})
	other := f.join(80, 24).expect("", "LIVE")
	setFrames := func(to frames) { f.room.shared.take(t.Context(), func() { f.room.frames = to }) }
	setFrames(nil) // the next to draw panics, with the lane in hand
	f.join(90, 24).expect("", "internal error")
	setFrames(frames{})
	f.press("n")
	other.expect("", "event 1/")
}
