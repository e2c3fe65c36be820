package engine

import (
	"fmt"
	"slices"
)

// electionWatch measures elections. One is open while a live node is in an election state or one of the algorithm's
// messages is in flight.
type electionWatch struct {
	electing   int // live nodes in an election state
	open       bool
	start      Time
	sentBefore int64
}

func (s *Sim) watchElection() {
	w := &s.election
	open := w.electing > 0 || s.network.inFlight > 0
	if open == w.open {
		return
	}
	if w.open = open; open {
		w.start = s.now
		s.watch.forgiveEffort()
		if s.seen != nil {
			s.seen.ElectionBegan = true
		}
		return
	}
	sent := s.ledger.total()
	record := ElectionRecord{Start: w.start, End: s.now, Messages: sent - w.sentBefore}
	w.sentBefore = sent
	conditions := s.conditions()
	for _, site := range conditions.Sites {
		if site.Leads() {
			record.Leader = new(site.ID)
		}
	}
	s.recordElection(record)
	if v := conditions.AfterElection(); v != nil {
		v.Time = s.now
		s.violate(*v)
	}
}

// AfterElection judges agreement at the end of an election. It returns the violation, with no time, or nil. While
// some node has yet to notice that its coordinator is gone, there is nothing to judge.
func (c Conditions) AfterElection() *Violation {
	highest := Nobody
	for _, site := range c.Sites {
		if c.isUnaware(site) {
			return nil
		}
		if !site.Down {
			highest = site.ID
		}
	}
	if !slices.ContainsFunc(c.Sites, func(s *Site) bool { return !s.Down && s.Leader != highest }) {
		return nil
	}
	var leaders []ID
	for _, site := range c.Sites {
		if site.Leads() {
			leaders = append(leaders, site.ID)
		}
	}
	text := fmt.Sprintf("The election is over, and %s lead side by side.", InWords(leaders))
	if len(leaders) == 1 {
		text = fmt.Sprintf("The election is over, and %v leads although %v is alive.", leaders[0], highest)
	}
	return &Violation{Property: Agreement, Nodes: leaders, Text: text}
}

func (c Conditions) isUnaware(site *Site) bool {
	return !site.Down && (site.Leader == Nobody || !c.site(site.Leader).Leads())
}

// unaware returns the nodes whose belief in a coordinator is out of date, or that a pause holds up.
func (c Conditions) unaware() []Block {
	var blocks []Block
	paused := c.firstPaused()
	for _, site := range c.Sites {
		var text string
		switch {
		case site.Electing() && paused != Nobody:
			text = fmt.Sprintf("%v is in an election while %v is paused", site.ID, paused)
		case site.Electing() || !c.isUnaware(site):
			continue
		case site.Leader == Nobody:
			text = fmt.Sprintf("%v knows of no coordinator", site.ID)
		case c.site(site.Leader).Down:
			text = fmt.Sprintf("%v has not noticed that %v is down", site.ID, site.Leader)
		default:
			text = fmt.Sprintf("%v has not noticed that %v no longer leads", site.ID, site.Leader)
		}
		blocks = append(blocks, Block{site.ID, text})
	}
	return blocks
}

func (c Conditions) firstPaused() ID {
	for _, site := range c.Sites {
		if c.Paused != nil && c.Paused(site.ID) {
			return site.ID
		}
	}
	return Nobody
}

func (c Conditions) unendedElection() *Violation {
	var stuck []ID
	for _, site := range c.Sites {
		if site.Electing() {
			stuck = append(stuck, site.ID)
		}
	}
	if len(stuck) == 0 || c.firstPaused() != Nobody {
		return nil
	}
	return &Violation{Property: Agreement, Nodes: stuck, Text: "Nothing is left to happen, and the election never ends for " + InWords(stuck) + "."}
}
