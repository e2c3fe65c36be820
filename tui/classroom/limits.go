package classroom

import "time"

// limits is what a room grants its class. docs/classroom.md states them.
type limits struct {
	viewers int

	waiting   int           // connections that are not watching yet
	joinTime  time.Duration // from connecting to watching
	acceptGap time.Duration // between two new connections, since each costs a key exchange

	tries      int           // codes on one connection
	freeWrongs int           // wrong codes in a row that delay nobody
	wrongDelay time.Duration // after each further one

	inputRate int           // bytes a second from one connection
	stallTime time.Duration // for a viewer to take a frame
}

var usualLimits = limits{
	viewers: 250,
	waiting: 256, joinTime: 2 * time.Minute, acceptGap: 10 * time.Millisecond,
	tries: 3, freeWrongs: 20, wrongDelay: 250 * time.Millisecond,
	inputRate: 32 << 10, stallTime: 2 * time.Minute,
}

const (
	maxColumns, maxRows = 400, 120 // a larger window is drawn at this size

	maxVariables = 32       // of the environment; the rest are refused
	maxSequence  = 16 << 10 // bytes in one paste or escape sequence
	maxQueued    = 256      // keys that wait to be handled; the rest are dropped
	maxUnseen    = 32 << 10 // bytes sent to a viewer before it must confirm that it has them

	frameGap = time.Second / 15 // between two frames for one viewer
)
