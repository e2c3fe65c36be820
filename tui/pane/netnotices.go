package pane

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// netNoticeRows returns what the picture cannot say by itself, wrapped into at most some rows.
func netNoticeRows(s *Scene, width, most int) (rows []line) {
	t := s.Theme
	for _, notice := range []canvas.Span{
		{Text: netTokenNotice(s), Style: t.Bad},
		{Text: netQuorumNotice(s), Style: t.Warning},
		{Text: netPartitionNotice(s), Style: t.Down},
	} {
		if notice.Text != "" {
			for _, text := range canvas.Wrap(themes.Notice+" "+notice.Text, width) {
				rows = append(rows, lineOf(text, notice.Style))
			}
		}
	}
	return firstRows(rows, most, t)
}

func netQuorumNotice(s *Scene) string {
	if q := s.Quorums(); !q.Intersection {
		return fmt.Sprintf("The quorums of %v and %v do not meet: both can enter at once.", q.Disjoint[0], q.Disjoint[1])
	}
	return ""
}

func netPartitionNotice(s *Scene) string {
	if !s.Sim.Partitioned() {
		return ""
	}
	sides := map[int][]engine.ID{}
	for _, id := range s.Sim.Nodes() {
		side := s.Node(id).Side
		sides[side] = append(sides[side], id)
	}
	var lists []string
	for _, side := range slices.SortedFunc(maps.Values(sides), slices.Compare) {
		var names []string
		for _, run := range idRuns(side, func(_, _ engine.ID) bool { return true }) {
			names = append(names, run.String())
		}
		lists = append(lists, canvas.Cut(strings.Join(names, ","), 30))
	}
	return "Partition: " + strings.Join(lists, " | ")
}

// netTokenNotice explains where a token is that no live node has and no message carries.
func netTokenNotice(s *Scene) string {
	isToken := func(kind engine.MessageType) bool { return kind.Role == engine.Token }
	flights, total := s.Flights()
	if a := s.Algorithm(); a.Family() == engine.Election || !slices.ContainsFunc(a.Messages, isToken) || total > len(flights) {
		return ""
	}
	for resource := range s.Sim.Setup().Resources {
		carries := func(f engine.Flight) bool { return f.Role == engine.Token && f.Resource == resource }
		if slices.ContainsFunc(flights, carries) {
			continue
		}
		if fate := netTokenFate(s, resource, carries); fate != "" {
			return strings.Join(strings.Fields("The "+s.resourceName(resource)+" token "+fate), " ")
		}
	}
	return ""
}

func netTokenFate(s *Scene, resource int, carries func(engine.Flight) bool) string {
	for _, id := range s.Sim.Nodes() {
		v := s.Node(id)
		switch i := slices.IndexFunc(v.Undelivered, carries); {
		case v.Slots[resource].Token && v.Down:
			return fmt.Sprintf("is with %v, which is down: nobody enters until it is back.", id)
		case v.Slots[resource].Token:
			return ""
		case i >= 0:
			return fmt.Sprintf("was lost on its way to %v: nobody enters until %v sends it again.", v.Undelivered[i].To, id)
		}
	}
	return "is lost: no node has it and no message carries it, so nobody can enter again."
}
