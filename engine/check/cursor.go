package check

// move is one step that a state allows.
type move struct {
	input  id
	node   int32 // where it happens
	source int32 // the column of the link that it takes a message from, or else of the node
	at     int32 // the message's place on the link
	kind   moveKind
}

type moveKind uint8

const (
	handled moveKind = iota // a handler gets a message, a timer or a request
	lost                    // a message arrives where nobody takes it

	// These can enable or disable steps at other nodes.
	timedOut
	dropped
	crashed
	revived
)

// isLocal reports whether the move commutes with every such move at another node.
func (mv move) isLocal() bool { return mv.kind <= lost }

// change is a column's old value XOR its new one.
type change struct {
	column int32
	flip   id
}

// cursor is one state of a model, with the means to list its moves, make them and take them back.
type cursor struct {
	*model
	row     row
	changes []change
	sends   []send // of the last move
	loaded  []int32
	survey
	forgetting
}

// survey is what a look at a state finds.
type survey struct {
	moves  []move
	ready  columnSet // the sources that have a local move, asleep or not
	traits traits
	first  bool // the one move goes first, and stands for all
	clash  bool // two nodes are in one critical section
	busy   int  // links with a message that can arrive
}

// open reports whether somebody waits, or an election is under way.
func (c *cursor) open() bool { return c.traits&waiting != 0 || c.election && c.busy > 0 }

// atRest reports whether nothing happens unless a request or a fault comes.
func (c *cursor) atRest() bool { return c.busy == 0 && c.traits&timing == 0 }

// set moves the cursor to a copy of a state.
func (c *cursor) set(state row) {
	c.row, c.changes = c.widen(append(c.row[:0], state...)), c.changes[:0]
}

func (c *cursor) localAt(node int32) *local { return &c.nodes[node].locals[c.row[node]] }

// look surveys the state. It leaves out the local moves of the sources that are asleep.
func (c *cursor) look(asleep columnSet) {
	c.survey = survey{moves: c.moves[:0]}
	state, inside := c.row, uint64(0)
	for i := range c.nodes {
		n, at := &c.nodes[i], int32(i)
		l := &n.locals[state[i]]
		c.clash = c.clash || inside&l.inside != 0
		inside, c.traits = inside|l.inside, c.traits|l.traits
		if own := l.prompt(); len(own) > 0 {
			if c.ready |= only(at); asleep&only(at) == 0 {
				for _, in := range own {
					c.moves = append(c.moves, move{input: in, node: at, source: at})
				}
			}
		}
	}
	for _, column := range c.loadedLinks() {
		c.lookAtLink(column, asleep)
	}
	if c.election && c.busy == 0 {
		c.lookAtAlarms()
	}
	if c.budget != [faultKinds]id{} {
		c.lookAtFaults()
	}
}

// loadedLinks returns the columns of the links that are not empty. No branch depends on which they are.
func (c *cursor) loadedLinks() []int32 {
	state := c.row[:c.width()]
	if len(c.loaded) < len(state) {
		c.loaded = make([]int32, 2*len(state))
	}
	loaded, n := c.loaded, 0
	for column := c.firstLink(); column < len(state); column++ {
		loaded[n] = int32(column)
		n += int(uint32(-state[column]) >> 31)
	}
	return loaded[:n]
}

func (c *cursor) lookAtLink(column int32, asleep columnSet) {
	l, kind, busy := c.link(column), handled, 0
	if c.traits&down != 0 && c.localAt(l.to).traits&down != 0 || l.cut {
		if kind = lost; c.recovery {
			return
		}
	}
	for _, h := range l.contents[c.row[column]].heads {
		if h.missing && c.localAt(l.from).traits&down != 0 {
			continue
		}
		busy, c.ready = 1, c.ready|only(column)
		if asleep&only(column) == 0 {
			c.moves = append(c.moves, move{h.message, l.to, column, h.at, kind})
		}
		if kind == handled && c.budget[drops] > 0 && c.allows(drops) {
			c.moves = append(c.moves, move{h.message, l.to, column, h.at, dropped})
		}
	}
	c.busy += busy
}

func (c *cursor) lookAtAlarms() {
	for i := range int32(len(c.nodes)) {
		l := c.localAt(i)
		for _, in := range l.own[len(l.own)-int(l.alarms):] {
			c.moves = append(c.moves, move{input: in, node: i, source: i, kind: timedOut})
		}
	}
}

func (c *cursor) lookAtFaults() {
	mayCrash, mayRevive := c.allows(crashes), c.allows(revivals)
	for i := range int32(len(c.nodes)) {
		if isDown := c.localAt(i).traits&down != 0; isDown && mayRevive {
			c.moves = append(c.moves, move{input: c.revive, node: i, source: i, kind: revived})
		} else if !isDown && mayCrash {
			c.moves = append(c.moves, move{input: c.crash, node: i, source: i, kind: crashed})
		}
	}
}

func (c *cursor) allows(f fault) bool { return c.row[c.faultColumn(f)] < c.budget[f] }

func (c *cursor) put(column int32, value id) {
	c.changes = append(c.changes, change{column, c.row[column] ^ value})
	c.row[column] = value
}

func (c *cursor) spend(f fault) { c.put(c.faultColumn(f), c.row[c.faultColumn(f)]+1) }

// undo takes back all changes since the cursor was set, or since the last keep.
func (c *cursor) undo() {
	for _, ch := range c.changes {
		c.row[ch.column] ^= ch.flip
	}
	c.changes = c.changes[:0]
}

func (c *cursor) keep() { c.changes = c.changes[:0] }

// make makes a move. It fails part of the way if a frozen model does not know the outcome.
func (c *cursor) make(mv move) bool {
	c.sends, c.renumbered = nil, false
	if mv.source != mv.node {
		rest, known := c.pop(mv.source, c.row[mv.source], mv.at)
		if !known {
			return false
		}
		c.put(mv.source, rest)
	}
	switch mv.kind {
	case lost:
		return true
	case dropped:
		c.spend(drops)
		return true
	case crashed:
		c.spend(crashes)
	case revived:
		c.spend(revivals)
	case handled, timedOut:
	}
	s := c.step(mv)
	if s == nil {
		return false
	}
	c.put(mv.node, s.to)
	c.sends = s.sends
	for _, sent := range s.sends {
		longer, known := c.push(sent.column, c.row[sent.column], sent.message)
		if !known {
			return false
		}
		c.put(sent.column, longer)
	}
	return !s.final || c.forgetIfNoneWillRequest()
}

// step returns what a move's handler does, or nil if a frozen model does not know.
func (c *cursor) step(mv move) *step {
	n, key := &c.nodes[mv.node], c.stepKey(mv)
	s := n.steps.get(key.word())
	if s != nil && (s.possible || c.commuting == nil) {
		return s
	}
	if c.frozen {
		return nil
	}
	if s == nil {
		s = c.learn(n, key)
	}
	if c.row = c.widen(c.row); c.commuting != nil {
		c.commuting.allow(mv.node, key, s)
	}
	return s
}

func (c *cursor) stepKey(mv move) stepKey {
	key := stepKey{local: c.row[mv.node], input: mv.input}
	if c.election {
		key.nextAlive = c.nextAlive(mv.node)
	}
	return key
}

func (c *cursor) nextAlive(from int32) int32 {
	for next := from + 1; ; next++ {
		if int(next) == len(c.nodes) {
			next = 0
		}
		if next == from || c.localAt(next).traits&down == 0 {
			return next
		}
	}
}

// asleepAfter returns the sources whose moves need no trying after the move just made, because the same state is
// reached by making theirs first.
func (c *cursor) asleepAfter(mv move, asleep columnSet) columnSet {
	// After renumbering, the same moves are other steps, which the search for cycles needs the model to have learnt.
	if !mv.isLocal() || c.renumbered {
		return 0
	}
	n := &c.nodes[mv.node]
	asleep = (asleep | c.ready&n.earlier) &^ n.sources
	if !c.fifo {
		for _, sent := range c.sends {
			asleep &^= only(sent.column)
		}
	}
	return asleep
}
