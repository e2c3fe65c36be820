package cli

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"conclave/engine"
	"conclave/engine/export"
)

// writeSummary writes what a run came to, with its verdict last.
func writeSummary(out io.Writer, setup *engine.Setup, r engine.Result) {
	writeDetail(out, r)
	fmt.Fprintln(out)
	row := func(label, format string, args ...any) {
		fmt.Fprintf(out, "%-10s  %s\n", label, fmt.Sprintf(format, args...))
	}
	row("ended", "at time %v, after %s: %v", r.Time, export.Count(r.Events, "event", "events"), r.Ending)
	row("messages", "%s", messagesInWords(setup.Algorithm, r.Messages))
	if s := r.Stats; s.Entries != nil {
		row("entries", "%d%s%s", *s.Entries, meanInWords(", %s messages each", s.MessagesPerEntry), meanInWords(", mean wait %s s", s.MeanWait))
	} else {
		row("elections", "%d%s%s", *s.Elections,
			meanInWords(", %s messages each", s.MeanElectionMessages), meanInWords(", mean length %s s", s.MeanElectionTime))
		row("leaders", "%s", leadersInWords(r.Leaders))
	}
	if len(r.Waiting) > 0 {
		row("waiting", "%s", engine.InWords(r.Waiting))
	}
	for _, block := range r.Blocked {
		row("blocked", "%s", block.Text)
	}
	for _, v := range r.Violations {
		row("VIOLATED", "%s, at time %v: %s", v.Property, v.Time, v.Text)
	}
	if len(r.Violations) == 0 {
		row("properties", "all held")
	}
}

func messagesInWords(a *engine.Algorithm, counts engine.MessageCounts) string {
	var types []string
	for _, t := range a.Messages {
		if n := counts.ByType[t.Name]; n > 0 {
			types = append(types, fmt.Sprintf("%d %s", n, t.Name))
		}
	}
	text := strconv.FormatInt(counts.Total, 10)
	if len(types) > 0 {
		text += " (" + strings.Join(types, ", ") + ")"
	}
	if n := counts.Retransmissions; n != nil && *n > 0 {
		text += fmt.Sprintf(", and %d sent again", *n)
	}
	if n := counts.Polls; n != nil && *n > 0 {
		text += fmt.Sprintf(", and %d for polls", *n)
	}
	return text
}

func meanInWords(format string, mean *float64) string {
	if mean == nil {
		return ""
	}
	return fmt.Sprintf(format, strconv.FormatFloat(math.Round(*mean*1000)/1000, 'f', -1, 64))
}

func leadersInWords(leaders map[engine.ID]*engine.ID) string {
	believers := map[engine.ID][]engine.ID{}
	for _, id := range slices.Sorted(maps.Keys(leaders)) {
		leader := orNobody(leaders[id])
		believers[leader] = append(believers[leader], id)
	}
	var camps []string
	for _, leader := range slices.Backward(slices.Sorted(maps.Keys(believers))) {
		if len(believers) == 1 {
			return fmt.Sprintf("every live node names %v", leader)
		}
		camps = append(camps, fmt.Sprintf("%v is named by %s", leader, engine.InWords(believers[leader])))
	}
	if camps == nil {
		return "none: every node is down"
	}
	return strings.Join(camps, "; ")
}

// writeDetail lists the entries or elections, if they were kept.
func writeDetail(out io.Writer, r engine.Result) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	defer table.Flush()
	if len(r.Entries) > 0 {
		fmt.Fprint(table, "\nentry\tnode\trequested\tentered\tleft\t\n")
	}
	for i, e := range r.Entries {
		left := "-"
		if e.Left != nil {
			left = e.Left.String()
		}
		fmt.Fprintf(table, "%d\t%v\t%v\t%v\t%s\t%s\n", i+1, e.Node, e.Requested, e.Entered, left, strings.TrimRight("  "+e.Resource, " "))
	}
	if len(r.Elections) > 0 {
		fmt.Fprint(table, "\nelection\tstart\tend\tleader\tmessages\t\n")
	}
	for i, e := range r.Elections {
		fmt.Fprintf(table, "%d\t%v\t%v\t%v\t%d\t\n", i+1, e.Start, e.End, orNobody(e.Leader), e.Messages)
	}
}

// orNobody returns the node that a result names as a leader, or Nobody.
func orNobody(id *engine.ID) engine.ID {
	if id == nil {
		return engine.Nobody
	}
	return *id
}
