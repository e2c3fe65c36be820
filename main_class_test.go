//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"
)

// class is the program serving on a free port of the loopback address.
type class struct {
	*terminal
	folder, port, code string
}

func serve(t testing.TB, args ...string) *class {
	c := &class{folder: t.TempDir()}
	c.terminal = onTerminal(t, program(t, c.folder, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...))
	invitation := regexp.MustCompile(`ssh -p (\d+) 127.0.0.1 +code (\S{9})`)
	c.until("the invitation", func(e *vt.Emulator) bool {
		found := invitation.FindStringSubmatch(e.String())
		if found != nil {
			c.port, c.code = found[1], found[2]
		}
		return found != nil
	})
	return c
}

// ssh returns the OpenSSH client, kept away from the user's own configuration, keys and known hosts.
func (c *class) ssh(options []string, command ...string) *exec.Cmd {
	path, err := exec.LookPath("ssh")
	if err != nil {
		c.Skip("no ssh client")
	}
	cmd := exec.CommandContext(c.Context(), path, slices.Concat([]string{
		"-F", os.DevNull, "-p", c.port, "-o", "UserKnownHostsFile=" + filepath.Join(c.TempDir(), "known_hosts"),
		"-o", "GlobalKnownHostsFile=" + os.DevNull, "-o", "StrictHostKeyChecking=no", "-o", "PubkeyAuthentication=no",
	}, options, []string{"127.0.0.1"}, command)...)
	cmd.Env = []string{"TERM=xterm-256color"}
	return cmd
}

func (c *class) admit(options []string, command ...string) *terminal {
	s := onTerminal(c.TB, c.ssh(options, command...)).expect("", "Join code")
	return s.expect(strings.ToLower(c.code)+"\r", "")
}

func TestAClassWatchesOverOpenSSH(t *testing.T) {
	c := serve(t, "maekawa")
	c.expect("", "start again with --listen :2222").expect(right+right, "event 2/")
	ada, bo := c.admit(nil).expect("", "event 2/"), c.admit(nil).expect("", "LIVE")
	c.expect(right, "2 watching")
	ada.expect("", "event 3/").expect(left, "LOOKING BACK").expect("K2x", "kill 2")
	c.expect("", "1 on a copy").expect("4x", "kill 4")
	bo.expect("", "kill 4")
	ada.expect("s", "no use").expect("E\x1a", "no use").expect("T", "The theme is").expect("J", "kill 4")

	bo.lock.Lock()
	bo.emulator.Resize(60, 16)
	bo.lock.Unlock()
	if err := pty.Setsize(bo.tty, &pty.Winsize{Cols: 60, Rows: 16}); err != nil {
		t.Fatal(err)
	}
	bo.until("a smaller picture", func(e *vt.Emulator) bool { return strings.Contains(strings.Split(e.String(), "\n")[14], "LIVE") })
	bo.ends("q", 0)
	c.expect("", "1 watching").ends("q", 0)
	ada.expect("", "the teacher has ended the class").ends("", 0)

	var written []string
	_ = filepath.Walk(c.folder, func(_ string, info os.FileInfo, _ error) error {
		if !info.IsDir() {
			written = append(written, fmt.Sprint(info.Name(), " ", info.Mode()))
		}
		return nil
	})
	if !slices.Equal(written, []string{"host_key -rw-------"}) {
		t.Errorf("the class left the files %q", written)
	}
}

func TestOpenSSHGetsNothingButTheScreen(t *testing.T) {
	c := serve(t, "bully")
	wrong := onTerminal(t, c.ssh([]string{"-o", "PreferredAuthentications=password", "-o", "NumberOfPasswordPrompts=1"}))
	wrong.expect("", "password:").expect("0000-0000\r", "Permission denied").ends("", 255)
	c.admit(nil, "echo hello").expect("", "there are no commands").ends("", 1)
	c.admit([]string{"-T"}).expect("", "needs a terminal").ends("", 1)
	c.admit([]string{"-s"}, "sftp").expect("", "subsystem request failed").ends("", 255)
	c.admit([]string{"-W", "127.0.0.1:" + c.port}).expect("", "forwarding failed").ends("", 255)
	c.admit([]string{"-N", "-o", "ExitOnForwardFailure=yes", "-R", "127.0.0.1:0:127.0.0.1:" + c.port}).expect("", "forwarding failed").ends("", 255)

	watching := c.admit(nil).expect("", "LIVE")
	_ = c.cmd.Process.Signal(syscall.SIGHUP)
	c.ends("", 130)
	watching.expect("", "the teacher has ended the class").ends("", 0)
}

// counter counts what a viewer is sent.
type counter struct{ bytes, writes atomic.Int64 }

func (c *counter) Write(data []byte) (int, error) {
	c.bytes.Add(int64(len(data)))
	c.writes.Add(1)
	return len(data), nil
}

// stalled is a viewer's terminal that takes nothing.
type stalled struct{ over <-chan struct{} }

func (s stalled) Write([]byte) (int, error) {
	<-s.over
	return 0, io.EOF
}

// watch joins with a client that is light enough for a hundred to share the machine, and returns its keyboard.
func (c *class) watch(columns, rows int, screen io.Writer) io.Writer {
	client, err := gossh.Dial("tcp", "127.0.0.1:"+c.port, &gossh.ClientConfig{
		Auth: []gossh.AuthMethod{gossh.Password(c.code)}, HostKeyCallback: gossh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() { _ = client.Close() })
	channel, requests, err := client.OpenChannel("session", nil)
	if err != nil {
		c.Fatal(err)
	}
	if _, stalls := screen.(stalled); !stalls {
		go gossh.DiscardRequests(requests)
	}
	_, _ = channel.SendRequest("pty-req", true, gossh.Marshal(struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}{Term: "xterm-256color", Columns: uint32(columns), Rows: uint32(rows), Modes: "\x00"}))
	_, _ = channel.SendRequest("shell", true, nil)
	go func() { _, _ = io.Copy(screen, channel) }()
	return channel
}

// BenchmarkTeachersKey times a step of the teacher's, from the key to the new picture on the terminal. One viewer of
// each class is stalled, and all of them run on the teacher's machine.
func BenchmarkTeachersKey(b *testing.B) {
	for _, class := range []struct {
		name                  string
		viewers, sizes, forks int
	}{{"alone", 0, 1, 0}, {"100-alike", 100, 1, 0}, {"100-sizes", 100, 100, 0}, {"100-sizes-half-playing-forks", 100, 100, 50}} {
		b.Run(class.name, func(b *testing.B) {
			c, sent := serve(b, "maekawa", "--nodes", "13", "--set", "think=5"), new(counter)
			for i := range class.viewers {
				var screen io.Writer = sent
				if i == class.viewers-1 {
					screen = stalled{b.Context().Done()}
				}
				if keyboard := c.watch(80+i%class.sizes, 24+i%class.sizes/4, screen); i < class.forks {
					_, _ = io.WriteString(keyboard, "K ")
				}
			}
			c.expect("", fmt.Sprint(class.viewers, " watching"))
			sent.bytes.Store(0)
			sent.writes.Store(0)
			var waits []time.Duration
			for b.Loop() {
				waits = append(waits, c.timeStep(len(waits)+1))
				time.Sleep(time.Duration(40+len(waits)%17) * time.Millisecond) // out of step with the screen's own rate
			}
			slices.Sort(waits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
			viewerSeconds := b.Elapsed().Seconds() * float64(max(class.viewers-1, 1))
			b.ReportMetric(float64(sent.writes.Load())/viewerSeconds, "frames/viewer/s")
			b.ReportMetric(float64(sent.bytes.Load())/viewerSeconds/1000, "kB/viewer/s")
			c.ends("q", 0)
			b.ReportMetric((c.cmd.ProcessState.UserTime()+c.cmd.ProcessState.SystemTime()).Seconds()/b.Elapsed().Seconds(), "cores")
		})
	}
}

// timeStep presses the key for the next event, and returns how long its number takes to reach the header.
func (c *class) timeStep(number int) time.Duration {
	began, wanted := time.Now(), fmt.Appendf(nil, "event %d/", number)
	_, _ = c.keyboard.WriteString(right)
	for ; time.Since(began) < 10*time.Second; time.Sleep(200 * time.Microsecond) {
		var header []byte
		c.lock.Lock()
		for x := range c.emulator.Width() {
			header = append(header, c.emulator.CellAt(x, 0).Content...)
		}
		c.lock.Unlock()
		if bytes.Contains(header, wanted) {
			return time.Since(began)
		}
	}
	c.Fatalf("event %d never showed", number)
	return 0
}
