package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"

	"conclave/engine"
	"conclave/engine/check"
	"conclave/engine/scenario"
)

// checkReport is a check's result with what was asked.
type checkReport struct {
	*check.Result
	setup     *engine.Setup
	options   check.Options
	suggested bool
}

type checkJSON struct {
	Result      check.Verdict   `json:"result"`
	Property    engine.Property `json:"property,omitempty"`
	Steps       *int            `json:"steps,omitempty"`
	Cycle       int             `json:"cycle,omitempty"`
	Shortest    *bool           `json:"shortest,omitempty"`
	States      int64           `json:"states"`
	Transitions int64           `json:"transitions"`
	Depth       int             `json:"depth,omitempty"`
	Runs        int             `json:"runs,omitempty"`
	Stopped     string          `json:"stopped,omitempty"`
	Algorithm   string          `json:"algorithm"`
	Bounds      boundsJSON      `json:"bounds"`
	Assumptions []string        `json:"assumptions"`
	Script      []string        `json:"script,omitempty"`
}

type boundsJSON struct {
	Nodes      int         `json:"nodes"`
	Requests   int         `json:"requests"`
	Requesters []engine.ID `json:"requesters"`
	Crashes    int         `json:"crashes"`
	Revivals   int         `json:"revivals"`
	Drops      int         `json:"drops"`
}

func (r checkReport) json() checkJSON {
	j := checkJSON{
		Result: r.Verdict, States: r.States, Transitions: r.Transitions, Depth: r.Depth, Runs: r.Runs, Stopped: r.Stopped,
		Algorithm: r.setup.Algorithm.FullName(), Bounds: boundsJSON(r.Bounds), Assumptions: r.Assumptions,
	}
	if j.Bounds.Requesters == nil {
		j.Bounds.Requesters = r.setup.Nodes
	}
	if found := r.Counterexample; found != nil {
		j.Property, j.Steps, j.Cycle, j.Shortest = found.Violation.Property, &found.Steps, found.Cycle, &found.Shortest
		for _, a := range found.Actions {
			j.Script = append(j.Script, a.String())
		}
	}
	return j
}

// write prints the failing run, if there is one, then what was checked, with the verdict last.
func (r checkReport) write(to io.Writer) error {
	out := bufio.NewWriter(to)
	fmt.Fprintln(out, strings.Join(append([]string{r.setup.Algorithm.FullName()}, scenario.ChangedSettings(r.setup)...), ", "))
	if found := r.Counterexample; found != nil {
		t := newTranscript(out, r.setup)
		for _, e := range found.Events {
			_ = t.write(e) // Flush reports a failed write
		}
	}
	fmt.Fprintln(out)
	rows := func(label string, lines ...string) {
		for _, line := range lines {
			fmt.Fprintf(out, "%-10s  %s\n", label, line)
			label = ""
		}
	}
	rows("bounds", check.Describe(r.Bounds, r.setup.Algorithm.Family()))
	if r.suggested {
		rows("", "These suit the algorithm; --nodes, --requests, --crashes and the like set others.")
	}
	rows("assuming", r.Assumptions...)
	rows("explored", progressInWords(r.Progress, r.options))
	switch r.Verdict {
	case check.Holds:
		rows("holds", r.proofInWords())
	case check.Violated:
		rows("VIOLATED", r.violationInWords(), r.Counterexample.Violation.Text)
	case check.Incomplete:
		rows("incomplete", "There is no verdict: "+r.Stopped+".")
		rows("", r.advice()...)
	}
	return out.Flush()
}

func (r checkReport) proofInWords() string {
	switch {
	case r.setup.Algorithm.Family() == engine.Election:
		return "In every run within the bounds, each election ends, and ends in agreement."
	case r.Bounds.Requests == engine.Forever:
		return "No run within the bounds breaks mutual exclusion, deadlocks, livelocks or starves a node."
	default:
		return "No run within the bounds breaks mutual exclusion, deadlocks or livelocks."
	}
}

func (r checkReport) violationInWords() string {
	found := r.Counterexample
	text := fmt.Sprintf("%s, after %s", found.Violation.Property, counted(int64(found.Steps), "step"))
	if found.Cycle > 0 {
		text += fmt.Sprintf(" that lead to a cycle of %d", found.Cycle)
	}
	if found.Shortest {
		return text + "; no run gets there sooner"
	}
	return text + "; a shorter run may exist"
}

func (r checkReport) advice() []string {
	if r.options.Random > 0 {
		return nil
	}
	return []string{"Try smaller bounds, more than --max-memory " + mebibytes(r.options.MaxMemory) + ", or --random 10000."}
}

func progressInWords(p check.Progress, o check.Options) string {
	if o.Random > 0 {
		return fmt.Sprintf("%s of %s, %s", grouped(int64(p.Runs)), counted(int64(o.Random), "random run"), counted(p.Transitions, "step"))
	}
	return fmt.Sprintf("%s and %s, up to %s deep", counted(p.States, "state"), counted(p.Transitions, "transition"), counted(int64(p.Depth), "step"))
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%dMiB", bytes>>20) }

func counted(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return grouped(n) + " " + thing + "s"
}

// grouped writes a number with commas between its thousands.
func grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// checkProgress shows a long check's progress: on one changing line of a terminal, or else on a new line now and then.
type checkProgress struct {
	out      io.Writer
	options  check.Options
	terminal *os.File
	start    time.Time
	next     time.Duration
	shown    bool
}

func newCheckProgress(out io.Writer, o check.Options) *checkProgress {
	p := &checkProgress{out: out, options: o, start: time.Now(), next: 2 * time.Second}
	if file, is := out.(*os.File); is && term.IsTerminal(file.Fd()) {
		p.terminal, p.next = file, time.Second/2
	}
	return p
}

func (p *checkProgress) show(progress check.Progress) {
	elapsed := time.Since(p.start)
	if elapsed < p.next {
		return
	}
	line := fmt.Sprintf("%v: %s, %s", elapsed.Round(time.Second), progressInWords(progress, p.options), mebibytes(progress.Memory))
	if progress.Known != "" {
		line = fmt.Sprintf("found %s, Ctrl-C shows it; seeking the shortest run, %s", progress.Known, line)
	}
	if p.terminal == nil {
		p.next = elapsed + max(2*time.Second, elapsed/4)
		fmt.Fprintln(p.out, "conclave:", line)
		return
	}
	if width, _, err := term.GetSize(p.terminal.Fd()); err == nil && width > 0 {
		line = line[:min(len(line), width-1)]
	}
	p.shown = true
	fmt.Fprint(p.out, "\r", line, "\x1b[K")
}

func (p *checkProgress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
