package classroom

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// door keeps the connections that are not watching yet, and judges their codes. It bans no address, since a whole
// class may share one: wrong codes only slow the queue, and a crowd only pushes out its own oldest.
type door struct {
	limits
	code code

	mutex  sync.Mutex
	crowds map[string]*crowd // by address

	judge  turn
	steady time.Time // when the wrong codes so far will have been paid for; the judge's to use
}

// crowd is the waiting connections from one address. Only one of them at a time queues for the judge.
type crowd struct {
	callers []*caller // oldest first
	turn    turn
}

// caller is a connection, read no faster than a person can need.
type caller struct {
	net.Conn
	address  string
	crowd    *crowd
	patience *time.Timer
	hangUp   func()

	byteTime, owed time.Duration
	hasSession     atomic.Bool
	windows        chan window // the latest size
}

func (c *caller) Read(into []byte) (int, error) {
	time.Sleep(c.owed)
	n, err := c.Conn.Read(into)
	c.owed = time.Duration(n) * c.byteTime
	return n, err
}

// arrive takes in a connection. The context ends when the door hangs up on it.
func (d *door) arrive(parent context.Context, conn net.Conn) (*caller, context.Context) {
	ctx, cancel := context.WithCancel(parent)
	c := &caller{Conn: conn, hangUp: cancel, byteTime: time.Second / time.Duration(d.inputRate), windows: make(chan window, 1)}
	c.address, _, _ = net.SplitHostPort(conn.RemoteAddr().String())
	c.patience = time.AfterFunc(d.joinTime, cancel)

	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.crowds[c.address] == nil {
		d.crowds[c.address] = &crowd{turn: newTurn()}
	}
	c.crowd = d.crowds[c.address]
	c.crowd.callers = append(c.crowd.callers, c)
	d.makeRoom()
	context.AfterFunc(ctx, func() {
		_ = conn.Close()
		d.leave(c)
	})
	return c, ctx
}

func (d *door) makeRoom() {
	total, largest := 0, &crowd{}
	for _, crowd := range d.crowds {
		if total += len(crowd.callers); len(crowd.callers) > len(largest.callers) {
			largest = crowd
		}
	}
	if total > d.waiting {
		oldest := largest.callers[0]
		d.forget(oldest)
		oldest.hangUp()
	}
}

// leave ends a caller's wait, whether it comes in or goes away.
func (d *door) leave(c *caller) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.forget(c)
}

func (d *door) forget(c *caller) {
	c.patience.Stop()
	c.crowd.callers = slices.DeleteFunc(c.crowd.callers, func(other *caller) bool { return other == c })
	if len(c.crowd.callers) == 0 && d.crowds[c.address] == c.crowd {
		delete(d.crowds, c.address)
	}
}

// admits judges a code. A right one waits its turn too, or the speed of the answer would give it away.
func (d *door) admits(ctx context.Context, c *caller, typed string) (right bool) {
	c.crowd.turn.take(ctx, func() {
		d.judge.take(ctx, func() {
			time.Sleep(time.Until(d.steady.Add(-time.Duration(d.freeWrongs) * d.wrongDelay)))
			if right = d.code.matches(typed); !right {
				d.steady = time.Now().Add(max(time.Until(d.steady), 0) + d.wrongDelay)
			}
		})
	})
	return right
}

// pacedListener accepts no more than one connection in a gap.
type pacedListener struct {
	net.Listener
	gap time.Duration
}

func (l pacedListener) Accept() (net.Conn, error) {
	time.Sleep(l.gap)
	return l.Listener.Accept()
}
