package engine

import (
	"strconv"
	"strings"
)

// Time is a simulated moment or length, in microseconds. Whole numbers keep runs equal on every machine.
type Time int64

const (
	// Second is the unit in which users give and read times.
	Second Time = 1_000_000
	// MaxTime is the largest time that a user may give.
	MaxTime = 1_000_000_000 * Second
	// Never is the end time of a run that has none. No run goes past it.
	Never = 1000 * MaxTime
)

// Seconds returns t as a number of seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// String gives t in seconds, exactly, with no trailing zeros.
func (t Time) String() string {
	if t < 0 {
		return "-" + (-t).String()
	}
	whole := strconv.FormatInt(int64(t/Second), 10)
	if t%Second == 0 {
		return whole
	}
	return whole + "." + strings.TrimRight(strconv.FormatInt(int64(Second+t%Second), 10)[1:], "0")
}

// MarshalJSON writes t as a number of seconds.
func (t Time) MarshalJSON() ([]byte, error) { return []byte(t.String()), nil }
