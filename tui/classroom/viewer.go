package classroom

import (
	"context"
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"

	"conclave/tui"
)

// viewer is one student's session. It waits for the network in its own goroutine, never in a lane.
type viewer struct {
	visit
	room    *Room
	session ssh.Session
	student *tui.Student

	wake   chan struct{}
	input  chan tea.Msg
	screen screen
	unseen int // bytes sent since the viewer last confirmed
}

var (
	errLeft      = errors.New("you have left the class")
	errDismissed = errors.New("the teacher has ended the class")
)

func (r *Room) attend(session ssh.Session) {
	v := &viewer{visit: visitOf(session.Context()), room: r, session: session, wake: make(chan struct{}, 1), input: make(chan tea.Msg, maxQueued)}
	defer func() { v.patience.Reset(2 * farewellTime) }()
	switch terminal, _, has := session.Pty(); {
	case session.RawCommand() != "":
		wish.Fatalln(session, "conclave: there are no commands here: run ssh with none, to watch")
	case !has:
		wish.Fatalln(session, "conclave: watching needs a terminal: run ssh in one, or add -tt")
	case !r.register.seat(v, r.viewers):
		wish.Fatalf(session, "conclave: the class is full, with %d watching\n", r.viewers)
	default:
		r.door.leave(v.caller)
		why := surviving(func() error { return v.watch(terminal) })
		r.register.unseat(v)
		v.patience.Reset(2 * farewellTime)
		wish.Printf(session, "%sconclave: %v\n", restoreScreen, why)
		if !errors.Is(why, errLeft) && !errors.Is(why, errDismissed) {
			_ = session.Exit(1)
		}
	}
}

// surviving turns a panic into an error, so that it ends one viewer and not the lecture.
func surviving(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %q", fmt.Sprint(cause))
		}
	}()
	return work()
}

// watch runs the student's screen, and returns why it ended.
func (v *viewer) watch(terminal ssh.Pty) error {
	ctx, end := context.WithCancelCause(v.ctx)
	defer end(nil)
	defer context.AfterFunc(v.room.lecture, func() { end(errDismissed) })()
	go func() {
		// A client with no more input, as in ssh < /dev/null, still watches.
		if err := surviving(func() error { return (&keyboard{from: v.session}).listen(terminal.Term, v.input, v.wake) }); err != nil {
			end(err)
		}
	}()
	var noColour bool
	v.screen.colours, noColour = coloursOf(terminal.Term, v.session.Environ())
	v.student = tui.NewStudent(v.room.keys, noColour)
	v.student.Resize(fit(terminal.Window.Width, terminal.Window.Height))
	err := v.send([]byte(takeScreen))
	for ; err == nil && ctx.Err() == nil; v.wait(ctx) {
		if err = v.frame(ctx); err != nil {
			end(err)
		}
	}
	end(err)
	return context.Cause(ctx)
}

// wait returns when there is something new to show.
func (v *viewer) wait(ctx context.Context) {
	if len(v.input) > 0 || v.student.Playing() {
		return
	}
	select {
	case <-v.wake:
	case size := <-v.windows:
		v.resize(size)
	case <-ctx.Done():
	}
}

// resize has the whole screen sent again, since terminals differ in what they keep.
func (v *viewer) resize(size window) {
	v.student.Resize(size)
	v.screen.frame = nil
}

// frame handles what has happened since the last frame, sends the next, and rests.
func (v *viewer) frame(ctx context.Context) error {
	r, began := v.room, time.Now()
	if len(v.windows) > 0 {
		v.resize(<-v.windows)
	}
	var patch []byte
	show := func(p *picture) { patch, v.screen.frame = p.after(v.screen), p.Frame }
	took := r.shared.take(ctx, func() {
		select {
		case <-v.wake: // this frame answers it
		default:
		}
		if v.student.Sync(&r.stage, len(v.input) > 0); v.student.OnStage() {
			show(r.frames.of(v.student))
		}
	})
	if !v.student.OnStage() {
		took += r.private.take(ctx, func() {
			v.handleInput()
			if v.student.Advance(); !v.student.Adrift() {
				show(draw(v.student))
			}
		})
		if v.student.Adrift() {
			nudge(v.wake)
		}
	}
	if v.student.HasLeft() {
		return errLeft
	}
	r.register.note(v, v.student.Standing())
	err := v.send(patch)
	// Costly work earns a long rest, which leaves the lane to the others.
	pause(ctx, max(frameGap-time.Since(began), 4*took))
	return err
}

func (v *viewer) handleInput() {
	const longest = 10 * time.Millisecond
	for began := time.Now(); len(v.input) > 0 && time.Since(began) < longest && !v.student.Adrift(); {
		v.student.Handle(<-v.input)
	}
}

// send writes to the terminal. Now and then it waits for an answer, so that a slow viewer skips frames instead of
// falling behind by all that the network can hold.
func (v *viewer) send(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	v.patience.Reset(v.room.stallTime)
	defer v.patience.Stop()
	_, err := v.session.Write(data)
	if v.unseen += len(data); err == nil && v.unseen > maxUnseen {
		v.unseen = 0
		_, err = v.session.SendRequest("keepalive@openssh.com", true, nil)
	}
	return err
}
