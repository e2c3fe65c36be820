package check

import (
	"context"
	"errors"
	"os"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"

	"conclave/engine"
)

var errMemory = errors.New("it reached the memory limit")

// Progress is how far a check has come.
type Progress struct {
	States      int64
	Transitions int64
	Depth       int   // the most steps to any of the states
	Runs        int   // that a random check has finished
	Memory      int64 // bytes
	// Known is a property that some run violates, while the search for the shortest goes on.
	Known engine.Property
}

const reportEvery = 100 * time.Millisecond

// meter reports a check's progress, and stops it at its limits.
type meter struct {
	Progress
	ctx      context.Context
	report   func(Progress)
	reported time.Time
	limit    int64
	ticks    int
	untraced engine.Property // that a state is known to violate
	stopped  error
	samples  []metrics.Sample
}

func newMeter(ctx context.Context, o Options) *meter {
	return &meter{
		ctx: ctx, report: o.Progress, reported: time.Now(), limit: o.MaxMemory,
		samples: []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}},
	}
}

// tick is check for loops whose turns are short.
func (m *meter) tick() error {
	if m.ticks++; m.ticks%256 != 0 {
		return m.stopped
	}
	return m.check()
}

func (m *meter) check() error {
	if m.stopped == nil {
		m.stopped = m.reserve(0)
	}
	return m.stopped
}

// reserve returns why the check must stop rather than take some more bytes, or nil.
func (m *meter) reserve(bytes int64) error {
	if err := m.ctx.Err(); err != nil {
		return err
	}
	// What is held back is for the program's code, and for the tables that double between two looks.
	if usable := m.limit - min(m.limit/4, 12<<20) - m.limit/8; m.measure()+bytes > usable {
		// A collection that frees little would soon be followed by another.
		if debug.FreeOSMemory(); m.measure()+bytes > usable-usable/16 {
			return errMemory
		}
	}
	if m.report != nil && time.Since(m.reported) >= reportEvery {
		m.reported = time.Now()
		m.report(m.Progress)
	}
	return nil
}

func (m *meter) measure() int64 {
	metrics.Read(m.samples)
	m.Memory = int64(m.samples[0].Value.Uint64() - m.samples[1].Value.Uint64())
	return m.Memory
}

// SafeMemory returns the default limit in bytes: half of what the system says is free for this program, at most 8 GiB,
// or 2 GiB where it does not say.
func SafeMemory() int64 {
	free, known := numberIn("/proc/meminfo", `MemAvailable:\s+(\d+) kB`)
	if !known {
		return 2 << 30
	}
	free <<= 10
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		if most, limited := numberIn(path, `^(\d+)`); limited {
			free = min(free, most)
		}
	}
	if most, limited := numberIn("/proc/self/limits", `Max address space\s+(\d+)`); limited {
		mapped, _ := numberIn("/proc/self/status", `VmSize:\s+(\d+) kB`)
		free = min(free, most-mapped<<10)
	}
	return min(free/2, 8<<30)
}

func numberIn(path, pattern string) (number int64, found bool) {
	text, _ := os.ReadFile(path)
	match := regexp.MustCompile(pattern).FindSubmatch(text)
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseInt(string(match[1]), 10, 64)
	return number, err == nil
}
