// Package queue is the waiting line that the algorithms share.
package queue

import (
	"cmp"
	"slices"
)

// Of is a queue with its head first. Fill it with Push for arrival order, or with Insert for ascending order.
type Of[T cmp.Ordered] []T

// short is the length up to which moving a whole queue costs next to nothing.
const short = 128

// Push adds an item at the back.
func (q *Of[T]) Push(item T) { *q = append(*q, item) }

// Pop removes the head and returns it. A short queue stays at the start of its memory, so that steady use allocates
// nothing.
func (q *Of[T]) Pop() T {
	head, rest := (*q)[0], (*q)[1:]
	if len(rest) > short {
		*q = rest
	} else {
		*q = append((*q)[:0], rest...)
	}
	return head
}

// Insert puts an item in its place in an ascending queue, unless it is there already.
func (q *Of[T]) Insert(item T) {
	if i, found := slices.BinarySearch(*q, item); !found {
		*q = slices.Insert(*q, i, item)
	}
}

// Remove takes an item out of an ascending queue, if it is there.
func (q *Of[T]) Remove(item T) {
	if len(*q) > 0 && (*q)[0] == item {
		q.Pop()
	} else if i, found := slices.BinarySearch(*q, item); found {
		*q = slices.Delete(*q, i, i+1)
	}
}
