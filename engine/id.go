package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// ID names a node. Ids are the user's own: they need not start at 1 or be consecutive.
type ID int32

const (
	// Nobody is the absence of a node.
	Nobody ID = -1
	// MaxID is the largest id that a node may have.
	MaxID ID = 1<<idBits - 1
	// MaxNodes is the most nodes in one run.
	MaxNodes = 1024

	idBits = 16
)

func (id ID) String() string {
	if id == Nobody {
		return "nobody"
	}
	return strconv.Itoa(int(id))
}

// Request names one request for the critical section: a logical time, then a node. The smaller is the older, so
// requests compare with < and sort with package slices.
type Request uint64

// NoRequest is the absence of a request.
const NoRequest Request = 0

// NewRequest returns the request that a node made at a logical time. With time 0 it stands for the node alone, as in
// a queue that is not ordered by timestamps.
func NewRequest(clock uint64, node ID) Request { return Request(clock<<idBits | uint64(node)) }

// Clock returns the logical time at which the request was made.
func (r Request) Clock() uint64 { return uint64(r >> idBits) }

// Node returns the node that made the request.
func (r Request) Node() ID { return ID(r & Request(MaxID)) }

func (r Request) String() string {
	if r.Clock() == 0 {
		return r.Node().String()
	}
	return "(" + strconv.FormatUint(r.Clock(), 10) + "," + r.Node().String() + ")"
}

// Join writes a list of ids, requests or the like with a separator between them.
func Join[T fmt.Stringer](items []T, separator string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return strings.Join(words, separator)
}

// InWords writes a list for a sentence: "1, 2 and 3". A long list is cut short and says so.
func InWords[T fmt.Stringer](items []T) string {
	const most = 13
	switch n := len(items); {
	case n == 0:
		return "nobody"
	case n == 1:
		return items[0].String()
	case n > most:
		return fmt.Sprintf("%s and %d more", Join(items[:most/2], ", "), n-most/2)
	default:
		return Join(items[:n-1], ", ") + " and " + items[n-1].String()
	}
}
