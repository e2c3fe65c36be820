package export

import (
	"bufio"
	"fmt"
	"math"
	"strings"
	"unicode"

	"conclave/engine"
)

// mermaidLimit is the most characters that Mermaid reads unless its maxTextSize is raised.
const mermaidLimit = 50_000

// closingRoom is kept free below the limit for one more step and the diagram's end.
const closingRoom = 8000

// sequence writes a Mermaid sequence diagram. Its arrows are level, so each stands where its message arrived.
type sequence struct {
	*run
	out    *bufio.Writer
	cut    bool // the run is too long for Mermaid, and no last step was asked for
	size   int
	nodes  []engine.ID
	active map[engine.ID]int // open activation bars, one for each process inside
}

func writeMermaid(out *bufio.Writer, r *run) error {
	s := &sequence{run: r, out: out, active: map[engine.ID]int{}}
	fmt.Fprintln(out, "sequenceDiagram")
	if r.setup.Title != "" {
		s.line("title %s", mermaidText(r.setup.Title))
	}
	for _, id := range r.start.Nodes() {
		s.declare(id)
	}
	if err := r.each(s.step); err != nil {
		return err
	}
	if s.cut {
		last := r.Sim.Steps()
		s.banner(fmt.Sprintf("The run goes on after step %d.", last))
		r.Notes = append(r.Notes, fmt.Sprintf(
			"Mermaid reads at most %d characters, so the diagram stops after step %d; export from step %d for the next part", mermaidLimit, last, last+1))
	} else {
		s.unfinished()
	}
	for _, id := range s.nodes {
		s.deactivate(id, s.active[id])
	}
	if s.size > mermaidLimit {
		r.Notes = append(r.Notes, fmt.Sprintf(
			"this diagram has %d characters, and Mermaid reads %d unless its maxTextSize is raised: export fewer steps", s.size, mermaidLimit))
	}
	return nil
}

// unfinished draws the messages that have not arrived.
func (s *sequence) unfinished() {
	flights, _ := s.Sim.InFlight(math.MaxInt)
	for _, f := range flights {
		s.arrow(f, "--)", "still in flight")
	}
}

func (s *sequence) line(format string, args ...any) {
	n, _ := fmt.Fprintf(s.out, "    "+format+"\n", args...)
	s.size += n
}

func (s *sequence) declare(id engine.ID) {
	s.nodes = append(s.nodes, id)
	s.line("participant n%v as Node %v", id, id)
}

func (s *sequence) step(e *engine.Event) error {
	if nodes := s.Sim.Nodes(); len(nodes) > len(s.nodes) {
		s.declare(nodes[len(nodes)-1])
	}
	when := "t=" + e.Time.String()
	switch {
	case e.Received():
		s.arrow(*e.Message, "->>", when)
	case e.Outcome == engine.Discarded:
		s.arrow(*e.Message, "-->>", when+", a repeat")
	case deed(e) != "":
		s.note(e.Node, fmt.Sprintf("%s (%s)", deed(e), when))
	}
	for _, f := range e.Lost {
		s.arrow(f, "--x", when+", lost")
	}
	s.deactivate(e.Node, min(len(e.Left), s.active[e.Node]))
	for _, entry := range e.Entered {
		s.line("activate n%v", e.Node)
		s.active[e.Node]++
		s.note(e.Node, strings.TrimSpace("enters "+entry.Resource))
	}
	if state := newState(e, s.setup.Algorithm); state != "" {
		s.note(e.Node, state)
	}
	s.banner(e.Caption() + condition(e))
	for _, v := range e.Violations {
		s.banner(fmt.Sprintf("VIOLATION (%s). %s", v.Property, v.Text))
	}
	if s.To == 0 && s.size > mermaidLimit-closingRoom {
		if _, s.cut = s.Sim.NextTime(); s.cut {
			return errLastStep
		}
	}
	return failure(s.out)
}

func (s *sequence) deactivate(id engine.ID, bars int) {
	for range bars {
		s.line("deactivate n%v", id)
		s.active[id]--
	}
}

func (s *sequence) arrow(f engine.Flight, shape, remark string) {
	label := f.Label()
	if len(s.setup.Resources) > 1 {
		label += " for " + s.setup.Resources[f.Resource].Name
	}
	if f.Resent {
		remark += ", sent again"
	}
	s.line("n%v%sn%v: %s [%s]", f.From, shape, f.To, mermaidText(label), remark)
}

func (s *sequence) note(id engine.ID, text string) {
	s.line("Note over n%v: %s", id, mermaidText(text))
}

// banner writes a note across the whole diagram.
func (s *sequence) banner(text string) {
	if text == "" {
		return
	}
	lines := wrap(text, min(24*max(len(s.nodes)-1, 1), 100))
	for i := range lines {
		lines[i] = mermaidText(lines[i])
	}
	s.line("Note over n%v,n%v: %s", s.nodes[0], s.nodes[len(s.nodes)-1], strings.Join(lines, "<br/>"))
}

// mermaidText writes as a character code each sign that Mermaid could take for syntax, markup or mathematics.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII && r != 'ﬂ' && r != '¶' || r <= unicode.MaxASCII && !strings.ContainsRune("#;:<>&%$\"`\\{}*_~", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
