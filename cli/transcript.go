package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/export"
)

// transcript writes a run's steps as they happen: the cause, then why the node did what it did, then what it sent.
type transcript struct {
	out       *bufio.Writer
	resources []engine.Resource
	begun     bool
}

const (
	stepWidth = 5
	timeWidth = 10
	margin    = "                     " // under the cause, and a little deeper
)

func newTranscript(out *bufio.Writer, setup *engine.Setup) *transcript {
	return &transcript{out: out, resources: setup.Resources}
}

func (t *transcript) write(e *engine.Event) error {
	if !t.begun {
		t.begun = true
		t.columns("\n step", "time", "event")
	}
	t.columns(strconv.Itoa(e.Step), e.Time.String(), t.cause(e))
	if narration := e.Narration(); narration != "" {
		t.detail("", narration)
	}
	for _, text := range export.Broadcasts(e.Sent) {
		t.detail("-> ", text)
	}
	if e.Outcome != engine.Lost {
		for _, f := range e.Lost {
			t.detail("x  ", fmt.Sprintf("%s from %v to %v is lost", f.Label(), f.From, f.To))
		}
	}
	for _, text := range milestones(e) {
		t.detail("*  ", text)
	}
	for _, v := range e.Violations {
		t.detail("!! ", fmt.Sprintf("VIOLATION (%s): %s", v.Property, v.Text))
	}
	_, err := t.out.Write(nil) // the writer keeps its first error
	return err
}

func (t *transcript) cause(e *engine.Event) string {
	switch {
	case e.Caption() != "":
		return "# " + e.Caption()
	case e.Action == nil && len(t.resources) > 1 && (e.Message != nil || slices.Contains([]string{"hold", "group"}, e.Timer) || e.Requested):
		return e.Headline() + " [" + t.resources[e.Resource].Name + "]"
	}
	return e.Headline()
}

func (t *transcript) columns(step, time, cause string) {
	t.put(margin[:max(stepWidth-len(step), 0)], step, margin[:max(timeWidth-len(time), 0)+2], time, "  ", cause, "\n")
}

func (t *transcript) detail(mark, text string) { t.put(margin, mark, text, "\n") }

func (t *transcript) put(texts ...string) {
	for _, text := range texts {
		_, _ = t.out.WriteString(text)
	}
}

func writeHeading(out *bufio.Writer, setup *engine.Setup) {
	fmt.Fprintln(out, strings.TrimSpace(setup.Title+"\n"+export.Describe(setup)))
}

// milestones says who entered the critical section in a step, and whether an election began or ended.
func milestones(e *engine.Event) (texts []string) {
	for _, entry := range e.Entered {
		texts = append(texts, fmt.Sprintf("%v enters %s, after waiting %v s",
			entry.Node, cmp.Or(entry.Resource, "the critical section"), entry.Entered-entry.Requested))
	}
	if e.ElectionBegan {
		texts = append(texts, "an election begins")
	}
	if record := e.Election; record != nil {
		texts = append(texts, fmt.Sprintf("the election ends after %v s and %s: %v leads",
			record.End-record.Start, export.Count(record.Messages, "message", "messages"), orNobody(record.Leader)))
	}
	return texts
}
