package export

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/causality"
)

const shivizPattern = `(?<host>\S+) (?<clock>\{.*?\}) (?<event>.*)`

// writeShiViz writes a line for each event of a node. ShiViz has no place for anything else, so the title, captions
// and changes to the network go in brackets after the nearest event.
func writeShiViz(out *bufio.Writer, r *run) error {
	losses, err := findLosses(r)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\n\n", shivizPattern)
	clocks, begun := causality.New(r.start.Nodes()), false
	asides := []string{r.setup.Title} // those that wait for the first event
	err = r.each(func(e *engine.Event) error {
		if clock := clocks.Follow(e); clock != nil {
			if begun {
				fmt.Fprintln(out)
			}
			begun = true
			fmt.Fprintf(out, "n%v %s %s", e.Node, shivizClock(clock, clocks.Nodes()), shivizText(e, r.setup.Algorithm, losses))
		} else {
			asides = append(asides, e.Caption(), condition(e))
		}
		for _, v := range e.Violations {
			asides = append(asides, fmt.Sprintf("violates %s: %s", v.Property, v.Text))
		}
		for ; begun && len(asides) > 0; asides = asides[1:] {
			if asides[0] != "" {
				fmt.Fprintf(out, " [%s]", asides[0])
			}
		}
		return failure(out)
	})
	if begun {
		fmt.Fprintln(out)
	} else {
		r.Notes = append(r.Notes, "no node does anything in this run, and ShiViz refuses a log with no event")
	}
	return err
}

// findLosses plays the run ahead, because a loss can be told only at the event that sent the message.
func findLosses(r *run) (map[sending]engine.Time, error) {
	losses := map[sending]engine.Time{}
	return losses, r.each(func(e *engine.Event) error {
		for _, f := range e.Lost {
			losses[sendingOf(f)] = e.Time
		}
		return nil
	})
}

func shivizClock(clock causality.Vector, nodes []engine.ID) []byte {
	var text []byte
	for i, count := range clock {
		if count > 0 {
			text = strconv.AppendInt(append(text, `,"n`...), int64(nodes[i]), 10)
			text = strconv.AppendUint(append(text, `":`...), uint64(count), 10)
		}
	}
	text[0] = '{'
	return append(text, '}')
}

func shivizText(e *engine.Event, a *engine.Algorithm, losses map[sending]engine.Time) string {
	parts := []string{deed(e)}
	if e.Message != nil {
		parts[0] = fmt.Sprintf("receives %s from %v", e.Message.Label(), e.Message.From)
	}
	for _, text := range Broadcasts(e.Sent) {
		parts = append(parts, "sends "+text)
	}
	for _, f := range e.Sent {
		if when, lost := losses[sendingOf(f)]; lost {
			parts = append(parts, fmt.Sprintf("%s to %v is lost at time %v", f.Type, f.To, when))
		}
	}
	for _, entry := range e.Entered {
		parts = append(parts, strings.TrimSpace("enters "+entry.Resource))
	}
	if state := newState(e, a); state != "" {
		parts = append(parts, "is now "+state)
	}
	return fmt.Sprintf("%s (time %v)", strings.Join(parts, "; "), e.Time)
}
