// Package classroom lets a class watch the teacher's screen over SSH.
//
// The teacher only ever drops a value into a channel of one place. All that is done for the class runs in two lanes,
// each one goroutine at a time with rests between: one replays the teacher's run and draws for those who follow it; the
// other handles students' keys and their own copies, so that no experiment holds up the lecture.
package classroom

import (
	"context"
	"net"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"conclave/tui"
)

// farewellTime is the longest that the last words to a viewer may take.
const farewellTime = time.Second

// Room is a class and its server. It implements tui.Class.
type Room struct {
	limits
	keys       tui.KeyMap
	invitation tui.Invitation
	door       *door
	server     *ssh.Server

	lecture, connections context.Context // the first ends before the second
	dismiss, disconnect  func()

	latest          chan *tui.Broadcast
	shared, private lane
	stage           tui.Stage // the shared lane's to use
	frames          frames    // likewise

	register register
}

// Open starts to serve on a listener, which it closes in the end.
func Open(listener net.Listener, hostKey gossh.Signer, keys tui.KeyMap) (*Room, error) {
	return open(listener, hostKey, keys, usualLimits)
}

func open(listener net.Listener, hostKey gossh.Signer, keys tui.KeyMap, limits limits) (r *Room, err error) {
	r = &Room{
		limits: limits, keys: keys, latest: make(chan *tui.Broadcast, 1), frames: frames{},
		door:     &door{limits: limits, code: newCode(), crowds: map[string]*crowd{}, judge: newTurn()},
		shared:   lane{turn: newTurn(), rest: 1},
		private:  lane{turn: newTurn(), rest: 3},
		register: register{seats: map[*viewer]tui.Standing{}, changed: make(chan struct{}, 1)},
	}
	address := listener.Addr().(*net.TCPAddr)
	interfaces, _ := net.InterfaceAddrs() // without them the command names this machine, which the teacher can see
	r.invitation = tui.Invitation{
		Commands: commands(address, interfaces), Code: r.door.code.String(), Fingerprint: gossh.FingerprintSHA256(hostKey.PublicKey()),
	}
	if address.IP.IsLoopback() {
		r.invitation.ToOpen = "--listen " + Everywhere
	}
	if r.server, err = r.newServer(hostKey); err != nil {
		return nil, err
	}
	r.connections, r.disconnect = context.WithCancel(context.Background())
	r.lecture, r.dismiss = context.WithCancel(r.connections)
	context.AfterFunc(r.lecture, func() { _ = listener.Close() })
	go func() { _ = r.server.Serve(pacedListener{listener, limits.acceptGap}) }()
	go r.relay()
	return r, nil
}

// Close tells the viewers that the class is over, and waits a moment for them to hear it.
func (r *Room) Close() {
	r.dismiss()
	ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	_ = r.server.Shutdown(ctx)
	r.disconnect()
}

// Invitation implements tui.Class.
func (r *Room) Invitation() tui.Invitation { return r.invitation }

// Publish implements tui.Class.
func (r *Room) Publish(b *tui.Broadcast) { offer(r.latest, b) }

// Attendance implements tui.Class.
func (r *Room) Attendance() (tui.Attendance, bool) {
	select {
	case <-r.register.changed:
		pause(r.lecture, 3*frameGap) // a class that arrives or votes together costs the teacher few frames
		return r.register.attendance(), true
	case <-r.lecture.Done():
		return tui.Attendance{}, false
	}
}

// relay brings the stage up to the teacher's latest state, and wakes the viewers.
func (r *Room) relay() {
	const headStart = 5 * time.Millisecond // for the teacher's own frame
	for {
		select {
		case b := <-r.latest:
			pause(r.lecture, headStart)
			select {
			case b = <-r.latest:
			default:
			}
			r.shared.take(r.lecture, func() {
				r.stage.Show(b)
				clear(r.frames)
			})
			r.register.wakeAll()
			pause(r.lecture, frameGap-headStart)
		case <-r.lecture.Done():
			return
		}
	}
}
