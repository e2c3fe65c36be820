package algorithms_test

import (
	"slices"

	"conclave/engine"
)

type ids = []engine.ID

// claims says what must be so when a caption holds a phrase. Each # stands for a number, which is passed on.
var claims = map[string]func(m moment, n ids) bool{
	"A lone node": func(m moment, _ ids) bool { return len(m.Nodes()) == 1 && m.cost(0) },

	"# asked first, but # has not heard of it": func(m moment, n ids) bool {
		return m.firstRound(n...) && n[1] < n[0] && len(m.view(n[1]).Queue) == 1
	},
	"# has heard from everyone, and still waits: a REPLY is no permission, and (1,#)": func(m moment, n ids) bool {
		v := m.view(n[0])
		return v.Phase == engine.Waiting && v.Granted.Len() == len(m.Nodes())-1 && v.Queue[0] == engine.NewRequest(1, n[1])
	},
	"of # let # in. Each entry cost 3(N-1) = #": func(m moment, n ids) bool { return m.entered(n[0], n[1]) && m.cost(2*n[2]) },
	"# and # ask at once. Both":                 func(m moment, n ids) bool { return m.firstRound(n...) },
	"# has replied to the older request, but # puts off": func(m moment, n ids) bool {
		return m.flying("REPLY", n[0], n[1]) && m.queues(n[1], n[0])
	},
	"# has left. The REPLY":      func(m moment, n ids) bool { return m.entered(n[0]) && m.view(n[0]).Phase == engine.Idle },
	"Each entry cost 2(N-1) = #": func(m moment, n ids) bool { return *m.Stats().Entries == 2 && m.cost(2*n[0]) },

	"All bear the time 1, so # is the youngest": func(m moment, n ids) bool {
		return m.firstRound(m.waiting()...) && slices.Max(m.waiting()) == n[0]
	},
	"# locked for #, then had an older request, and sends INQUIRE. # was already locked": func(m moment, n ids) bool {
		return m.flying("LOCKED", n[0], n[1]) && m.flying("INQUIRE", n[0], n[1]) && m.flying("FAILED", n[2], n[1])
	},
	"# has failed at #, so holding on to #": func(m moment, n ids) bool {
		return m.view(n[0]).Refused.Has(n[1]) && m.flying("RELINQUISH", n[0], n[2])
	},
	"# has passed its lock to the older request. # waits": func(m moment, n ids) bool {
		return m.view(n[0]).Lock < m.view(n[1]).Request && m.queues(n[0], n[1])
	},
	"Each node has locked itself": func(m moment, _ ids) bool { return m.selfLocked() },
	"#, the youngest, had a FAILED and gave up its own lock": func(m moment, n ids) bool {
		return m.view(n[0]).Lock.Node() != n[0] && m.queues(n[0], n[0]) && len(m.Nodes()) < 4
	},
	"have each locked themselves, and each needs": func(m moment, _ ids) bool { return m.selfLocked() },
	"No rule takes a lock back":                   func(m moment, _ ids) bool { return m.Diagnose().Cycle != nil },
	"In the queue of #, # has overtaken #": func(m moment, n ids) bool {
		return m.view(n[0]).Queue[0].Node() == n[1] && m.queues(n[0], n[2]) && !m.flying("FAILED", n[0], n[2])
	},
	"# thinks that it may yet win, so it keeps a lock that # needs": func(m moment, n ids) bool {
		v := m.view(n[0])
		return v.Refused.Empty() && len(v.Fields) > 0 && !v.Granted.Shared(m.view(n[1]).WaitsFor).Empty()
	},
	"Nobody will give way now": func(m moment, _ ids) bool { return m.Diagnose().Cycle != nil },
	"the flaw stayed hidden":   func(m moment, _ ids) bool { return len(m.Violations()) == 0 },

	"filled the group on #, and one request serves all three": func(m moment, n ids) bool {
		return len(m.view(n[0]).Out)+len(m.Result().Entries) == 3
	},
	"Three entries cost #": func(m moment, n ids) bool { return *m.Stats().Entries == 3 && m.cost(n[0]) },
	"group on #, so it went out alone after T = #": func(m moment, n ids) bool {
		_, timeout := m.Settings().Group()
		return len(m.view(n[0]).Out)+len(m.Result().Entries) == 4 && timeout == engine.Time(n[1])*engine.Second
	},
	"It went ahead of the one that came before it": func(m moment, _ ids) bool {
		v := m.view(m.waiting()[0])
		return v.Phase != engine.Idle && len(v.Forming) == 1
	},
	"and each has had a FAILED from the next": func(m moment, _ ids) bool {
		return m.selfLocked() && m.all(m.waiting(), func(id engine.ID) bool { return !m.view(id).Refused.Empty() })
	},
	"each node gave its own up: even #": func(m moment, n ids) bool {
		return m.waiting()[0] == n[0] && m.all(m.waiting(), func(id engine.ID) bool { return m.queues(id, id) })
	},
	"They only trade locks": func(m moment, _ ids) bool { return m.entered() },

	"The server, #, has granted the resource to #": func(m moment, n ids) bool {
		v := m.view(n[0])
		return v.Lock.Node() == n[1] && v.Queue[0].Node() < n[1]
	},
	"An entry costs 3 messages":       func(m moment, _ ids) bool { return m.Quiet() && *m.Stats().MessagesPerEntry == 3 },
	"until the server is back":        func(m moment, _ ids) bool { return len(m.Diagnose().Blocked) == 1 },
	"has sent the lost REQUEST again": func(m moment, _ ids) bool { return *m.Counts().Retransmissions == 1 },
	"# asked first, but # is inside":  func(m moment, n ids) bool { return m.entered(n[1]) && m.Site(n[1]).Inside(0) },
	"No node has it, and to # that":   func(m moment, n ids) bool { return m.holder() == engine.Nobody && m.waiting()[0] == n[0] },
	"has sent the token again":        func(m moment, _ ids) bool { return *m.Counts().Retransmissions == 1 },
	"# had the token, and entered":    func(m moment, n ids) bool { return m.entered(n[0]) && m.Counts().ByType["TOKEN"] == 0 },
	"id order. The token goes to #":   func(m moment, n ids) bool { return m.flying("TOKEN", m.Setup().Leader, n[0]) },
	"knows only which neighbour lies": func(m moment, _ ids) bool { return m.view(m.waiting()[0]).Toward.Len() == 1 },
	"costs N = # messages. # kept it": func(m moment, n ids) bool {
		return m.Site(n[1]).Inside(0) && m.cost(n[0]*engine.ID(*m.Stats().Entries-2))
	},
	"# has queued both # and #": func(m moment, n ids) bool { return m.queues(n[0], n[1]) && m.queues(n[0], n[2]) && m.cost(3) },
	"The token has reached #":   func(m moment, n ids) bool { return m.holder() == n[0] },

	"above # has answered it, and has started": func(m moment, n ids) bool { return m.above(n[0], "electing") },
	"# is the highest alive, but cannot know":  func(m moment, n ids) bool { return m.Node(n[0]).State == "electing" && m.above(n[0], "") },
	"# leads, at a cost of N²-N-1 = #":         func(m moment, n ids) bool { return m.follows(n[0]) && m.cost(n[1]) },
	"# took the lead back at once":             func(m moment, n ids) bool { return m.follows(n[0]) },
	"# knows that no node is higher":           func(m moment, n ids) bool { return m.Node(n[0]).State == "electing" },
	"# leads again, 20 seconds later":          func(m moment, n ids) bool { return m.follows(n[0]) && m.took(1, 21) },
	"above # has answered it, and none has":    func(m moment, n ids) bool { return m.above(n[0], "answered") },
	"# expects nothing from #, so it need not wait out t2. It has nominated #": func(m moment, n ids) bool {
		return m.flying("NOMINATION", n[0], n[2])
	},
	"# leads after 4 seconds and #":        func(m moment, n ids) bool { return m.follows(n[0]) && m.cost(n[1]) && m.took(0, 4) },
	"# expected nothing from #, so it led": func(m moment, n ids) bool { return m.follows(n[0]) },
	"IAMUP and VIEW showed #":              func(m moment, n ids) bool { return m.follows(n[0]) },
	"The flaw needs a third node":          func(m moment, _ ids) bool { return len(m.Nodes()) == 2 },
	"# has nominated #, over a slow link":  func(m moment, n ids) bool { return m.flying("NOMINATION", n[0], n[1]) },
	"All agree that # leads":               func(m moment, n ids) bool { return m.follows(n[0]) && !m.Quiet() },
	"# announced itself to the lower nodes only, so #": func(m moment, n ids) bool {
		return m.Site(n[0]).Leads() && m.Site(n[1]).Leads() && m.Quiet()
	},

	"# comes just after the highest id": func(m moment, n ids) bool {
		ring := m.Nodes()
		return ring[(slices.Index(ring, n[0])+len(ring)-1)%len(ring)] == slices.Max(ring)
	},
	"Only now has the election reached #": func(m moment, n ids) bool {
		return m.Site(n[0]).Electing() && m.cost(engine.ID(len(m.Nodes())))
	},
	"# has its own id back":    func(m moment, n ids) bool { return m.Site(n[0]).Leads() && m.Counts().ByType["ELECTED"] == 1 },
	"That took 3N-1 = #":       func(m moment, n ids) bool { return m.Quiet() && m.cost(n[0]) },
	"# and # each send a list": func(m moment, n ids) bool { return n[0] != n[1] && m.cost(2) },
	"so both name #": func(m moment, n ids) bool {
		return m.Counts().ByType["COORDINATOR"] == 2 && m.above(n[0], "")
	},
	"doubled the cost: #": func(m moment, n ids) bool { return m.Quiet() && m.cost(n[0]) },
}

// moment is a run that has stopped at a caption.
type moment struct{ *engine.Sim }

func (m moment) view(id engine.ID) engine.SlotView { return m.Node(id).Slots[0] }
func (m moment) waiting() ids                      { return m.Result().Waiting }
func (m moment) cost(messages engine.ID) bool      { return m.Counts().Total == int64(messages) }

func (m moment) all(nodes ids, test func(engine.ID) bool) bool {
	return !slices.ContainsFunc(nodes, func(id engine.ID) bool { return !test(id) })
}

func (m moment) firstRound(nodes ...engine.ID) bool {
	return m.all(nodes, func(id engine.ID) bool { return m.view(id).Request.Clock() == 1 })
}

func (m moment) selfLocked() bool {
	return len(m.waiting()) > 1 && m.all(m.waiting(), func(id engine.ID) bool { return m.view(id).Lock.Node() == id })
}

func (m moment) queues(at, node engine.ID) bool {
	return slices.ContainsFunc(m.view(at).Queue, func(r engine.Request) bool { return r.Node() == node })
}

func (m moment) entered(nodes ...engine.ID) bool {
	return slices.EqualFunc(m.Result().Entries, nodes, func(e engine.Entry, id engine.ID) bool { return e.Node == id })
}

func (m moment) flying(kind string, from, to engine.ID) bool {
	flights, _ := m.InFlight(10 * engine.MaxNodes)
	return slices.ContainsFunc(flights, func(f engine.Flight) bool { return f.Type == kind && f.From == from && f.To == to })
}

func (m moment) holder() engine.ID {
	for _, id := range m.Nodes() {
		if m.view(id).Token {
			return id
		}
	}
	return engine.Nobody
}

// above reports whether every live node above one is in a state.
func (m moment) above(node engine.ID, state string) bool {
	return m.all(m.Nodes(), func(id engine.ID) bool { return id <= node || m.Site(id).Down || m.Node(id).State == state })
}

func (m moment) follows(leader engine.ID) bool {
	return m.all(m.Nodes(), func(id engine.ID) bool { return m.Site(id).Down || m.Site(id).Leader == leader })
}

func (m moment) took(election int, seconds engine.Time) bool {
	e := m.Result().Elections[election]
	return e.End-e.Start == seconds*engine.Second
}
