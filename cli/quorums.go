package cli

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"conclave/engine"
	"conclave/engine/scenario"
)

func (p *Program) quorumsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "quorums N",
		Short: "Print the quorums for N nodes, and which of the four properties hold",
		Long: `Print the quorums that N nodes get by default, and which of Maekawa's four
properties hold. In place of N, a scenario file has its own quorums checked.
Only intersection is needed for mutual exclusion: without it the exit status is 1.`,
		Example: `  conclave quorums 7
  conclave quorums 10 --json
  conclave quorums examples/quorums-that-do-not-meet.yaml`,
		Args: oneArgument("give a number of nodes, such as 7"),
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		quorums, err := p.quorums(cmd, args[0])
		if err != nil {
			return err
		}
		report := quorumReport{map[engine.ID][]engine.ID{}, engine.CheckQuorums(quorums)}
		for id, quorum := range quorums {
			report.Quorums[id] = quorum.IDs()
		}
		if *asJSON {
			err = printJSON(cmd, report)
		} else {
			err = report.print(bufio.NewWriter(cmd.OutOrStdout()))
		}
		if err == nil && !report.Properties.Intersection {
			return statusViolated
		}
		return err
	}
	return cmd
}

// quorums returns the default quorums of some nodes, or those of a target.
func (p *Program) quorums(cmd *cobra.Command, argument string) (map[engine.ID]engine.Set, error) {
	nodes, err := scenario.ParseNodes(argument)
	if err == nil {
		if i := slices.IndexFunc(p.Catalogue, func(a *engine.Algorithm) bool { return a.Quorums != nil }); i >= 0 {
			return engine.NewSetup(p.Catalogue[i], nodes).Quorums, nil
		}
		return nil, errors.New("no algorithm here uses quorums")
	}
	if !p.isBuiltIn(argument) && (!isFile(argument) || strings.Trim(argument, "0123456789.") == "") {
		return nil, err
	}
	s, err := p.load(cmd, argument, &scenario.Overrides{Blank: true})
	if err != nil {
		return nil, err
	}
	if s.Quorums == nil {
		return nil, fmt.Errorf("%s has no quorums", s.Algorithm.FullName())
	}
	return s.Quorums, nil
}

type quorumReport struct {
	Quorums    map[engine.ID][]engine.ID `json:"quorums"`
	Properties engine.QuorumProperties   `json:"properties"`
}

func (r quorumReport) print(out *bufio.Writer) error {
	nodes, sizes, duties := slices.Sorted(maps.Keys(r.Quorums)), map[engine.ID]int{}, map[engine.ID]int{}
	width := len(nodes[len(nodes)-1].String())
	fmt.Fprintf(out, "%*s  quorum\n", max(width, 4), "node")
	for _, id := range nodes {
		fmt.Fprintf(out, "%*d ", max(width, 4), id)
		sizes[id] = len(r.Quorums[id])
		duties[id] += 0 // a node in no quorum counts too
		for _, member := range r.Quorums[id] {
			fmt.Fprintf(out, " %*d", width, member)
			duties[member]++
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out)
	p := r.Properties
	property := func(name string, holds bool, yes, no string) {
		if !holds {
			fmt.Fprintf(out, "%-21s no   %s\n", name, no)
			return
		}
		fmt.Fprintf(out, "%-21s yes  %s\n", name, yes)
	}
	property("intersection", p.Intersection, "any two quorums meet",
		fmt.Sprintf("the quorums of %v and %v do not meet", p.Disjoint[0], p.Disjoint[1]))
	property("equal effort", p.EqualEffort, "every quorum has size "+spread(sizes), "quorums have sizes "+spread(sizes))
	property("equal responsibility", p.EqualResponsibility, "every node is in "+spread(duties), "a node is in "+spread(duties))
	property("self-inclusion", p.SelfInclusion, "every node is in its own", "some node is not in its own")
	return out.Flush()
}

// spread writes the range of some counts: "3", or "3 to 5".
func spread(counts map[engine.ID]int) string {
	sorted := slices.Sorted(maps.Values(counts))
	if least, most := sorted[0], sorted[len(sorted)-1]; least != most {
		return fmt.Sprintf("%d to %d", least, most)
	}
	return fmt.Sprint(sorted[0])
}
