package classroom

import (
	"context"
	"time"
)

// turn lets goroutines work one at a time, in the order that they came.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

// take does some work in its turn, unless the context ends first.
func (t turn) take(ctx context.Context, work func()) {
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
		work()
	case <-ctx.Done():
	}
}

// lane is a turn that rests between its work, so that it takes a bounded share of one core however many wait.
type lane struct {
	turn turn
	rest int // for each unit of work
	owed time.Duration
}

// take does some work in its turn, and returns how long the work took.
func (l *lane) take(ctx context.Context, work func()) (took time.Duration) {
	const shortest, longest = time.Millisecond, 100 * time.Millisecond // rests
	l.turn.take(ctx, func() {
		if l.owed >= shortest {
			began := time.Now()
			time.Sleep(min(l.owed, longest))
			l.owed = min(l.owed-time.Since(began), 0)
		}
		began := time.Now()
		work()
		took = time.Since(began)
		l.owed += took * time.Duration(l.rest)
	})
	return took
}

// offer puts a value in a channel of one place, in place of any that is there. It never waits. A channel may have only
// one goroutine that offers.
func offer[T any](latest chan T, value T) {
	select {
	case <-latest:
	default:
	}
	latest <- value
}

// nudge wakes whoever waits on a channel of one place, now or later.
func nudge(waker chan struct{}) {
	select {
	case waker <- struct{}{}:
	default:
	}
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
