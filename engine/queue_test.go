package engine

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The wheel and the heap together must behave as one sorted list, whatever the delays.
func TestQueueIsASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q, now, serial := newQueue(), Time(0), int64(0)
		var want []heapEntry
		lengths := rapid.OneOf(rapid.Int64Range(0, 3), rapid.Int64Range(0, 300), rapid.Int64Range(0, 1e7))
		add := func(t *rapid.T, rank int64) {
			serial++
			due := now + Time(lengths.Draw(t, "length"))
			r, p := q.allocate()
			*p = pending{due: due, serial: serial}
			if rank != rankMessage {
				q.addRanked(r, rank+serial)
			} else if !q.addIfAlone(r, q.turn(due), q.turn(now)) {
				q.addBehind(r, now)
			}
			entry := heapEntry{due, rank + serial, r}
			i := 0
			for i < len(want) && want[i].before(entry) {
				i++
			}
			want = slices.Insert(want, i, entry)
		}
		take := func(i int) {
			q.remove(want[i].ref)
			q.release(want[i].ref)
			want = slices.Delete(want, i, i+1)
		}
		t.Repeat(map[string]func(*rapid.T){
			"burst": func(t *rapid.T) {
				for range rapid.IntRange(1, 40).Draw(t, "messages") {
					add(t, rankMessage)
				}
			},
			"timer": func(t *rapid.T) { add(t, rankTimer) },
			"span":  func(t *rapid.T) { q.span(Time(lengths.Draw(t, "longest"))) },
			"clone": func(*rapid.T) { q.unshare() },
			"cancel": func(t *rapid.T) {
				if len(want) > 0 {
					take(rapid.IntRange(0, len(want)-1).Draw(t, "position"))
				}
			},
			"run": func(t *rapid.T) {
				for range rapid.IntRange(0, len(want)).Draw(t, "events") {
					next := want[0]
					if q.first(now) != next.ref || q.take(now, next.due) != 0 || q.take(now, next.due+1) != next.ref {
						t.Fatalf("the next event is not %+v", next)
					}
					q.release(next.ref)
					now, want = next.due, want[1:]
				}
			},
			"": func(t *rapid.T) {
				if got := len(slices.Collect(q.all())); got != len(want) {
					t.Fatalf("%d events are queued, not %d", got, len(want))
				}
			},
		})
	})
}
