package cli_test

import (
	"context"
	"io"
	"strings"
	"syscall"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
)

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

// endless would take days, so a test of it ends only if the command stops early.
var endless = []string{"lamport", "--set", "think=1", "--until", "1e9"}

func TestLostOutputIsNeverSuccess(t *testing.T) {
	for _, args := range [][]string{
		{"list"}, {"--help"}, {"schema"}, {"quorums", "7"}, {"run", "bully", "--json"}, {"run", "bully", "--summary"},
		append([]string{"run"}, endless...), append([]string{"export", "-f", "jsonl"}, endless...),
	} {
		exit, stderr := execute(t.Context(), algorithms.Catalogue(), failingWriter{syscall.ENOSPC}, args...)
		if exit != 2 || !strings.HasSuffix(stderr, "conclave: cannot write the output: no space left on device\n") {
			t.Errorf("%v on a full disk: status %d, %q", args, exit, stderr)
		}
	}
	exit, stderr := execute(t.Context(), algorithms.Catalogue(), failingWriter{syscall.EPIPE}, append([]string{"run"}, endless...)...)
	if exit != 141 || stderr != "" {
		t.Errorf("on a closed pipe: status %d, %q", exit, stderr)
	}
}

// interrupter presses Ctrl-C at the first output.
type interrupter struct{ cancel func() }

func (w interrupter) Write(data []byte) (int, error) {
	w.cancel()
	return len(data), nil
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	exit, stderr := execute(ctx, algorithms.Catalogue(), interrupter{cancel}, append([]string{"run"}, endless...)...)
	if exit != 130 || stderr != "conclave: interrupted\n" {
		t.Errorf("status %d, %q", exit, stderr)
	}
}

type brokenNode struct{}

func (*brokenNode) Receive(*engine.Context, engine.Message) {}
func (*brokenNode) Describe(*engine.Context, *engine.View)  {}
func (*brokenNode) Release(*engine.Context)                 {}
func (*brokenNode) Request(*engine.Context)                 { panic("oops") }

func TestAPanicIsAMessage(t *testing.T) {
	broken := engine.Catalogue{{
		Name: "broken", Nodes: 2, New: func() engine.Node { return &brokenNode{} },
		Demo: func(*engine.Setup) engine.Demo { panic("no demonstration") },
	}}
	for want, args := range map[string][]string{
		"broken failed on node 2":          {"run", "broken", "--do", "request 2"},
		"oops":                             {"run", "broken", "--do", "request 2", "--json"},
		`"request 1"`:                      {"export", "broken", "--do", "request 1", "-f", "svg"},
		"a run could not be finished":      {"sweep", "broken", "--do", "request 1", "--seeds", "1"},
		"internal error: no demonstration": {"run", "broken"},
	} {
		if exit, stderr := execute(t.Context(), broken, io.Discard, args...); exit != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%v: status %d, %q", args, exit, stderr)
		}
	}
}
