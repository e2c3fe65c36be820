package check

import (
	"cmp"
	"encoding/binary"
	"slices"

	"conclave/engine"
	"conclave/engine/plain"
)

// input is what one event brings a node: a message, a timer, a request, a crash or a restart.
type input struct {
	verb     engine.Verb
	resource int
	timer    engine.Timer

	message engine.Message
	to      engine.ID
	stamp   uint64
	missing bool // it was lost before the check began, so its sender must be up to send it again

	unstamped   id // the same input, clocks aside
	fingerprint uint64
}

func (in *input) isMessage() bool { return in.verb == engine.DoDeliver }

func (in *input) isTimer() bool { return in.verb == engine.DoFire }

// inputKey is an input that can be compared.
type inputKey struct {
	input
	payload string
}

func (in input) key() inputKey {
	key := inputKey{input: in}
	key.unstamped, key.fingerprint, key.message.Data = 0, 0, nil
	if data := in.message.Data; data != nil {
		key.payload = "+" + string(plain.Encode(nil, data))
	}
	return key
}

// input numbers an input.
func (m *model) input(in input) id {
	number, fresh := m.inputIDs.number(in.key())
	if fresh {
		in.unstamped, in.fingerprint = number, mixText(plain.Encode(nil, new(in.key())))
		m.inputs = append(m.inputs, in)
		if in.stamp != 0 {
			in.stamp = 0
			unstamped := m.input(in)
			m.inputs[number].unstamped = unstamped
		}
	}
	return number
}

func inputOf(l engine.Letter) input {
	return input{verb: engine.DoDeliver, resource: l.Resource, message: l.Message, to: l.To, stamp: l.Stamp, missing: l.Missing}
}

// compareMessages orders the messages on a link that keeps no order. Forgetting clocks only turns differences into ties.
func compareMessages(a, b *input) int {
	p, q := a.message, b.message
	return cmp.Or(
		cmp.Compare(p.Kind, q.Kind), cmp.Compare(a.resource, b.resource), cmp.Compare(p.About.Node(), q.About.Node()),
		slices.Compare(plain.Encode(nil, &p.Data), plain.Encode(nil, &q.Data)),
		slices.Compare(plain.Encode(nil, &a.missing), plain.Encode(nil, &b.missing)),
		cmp.Compare(p.About, q.About), cmp.Compare(a.stamp, b.stamp))
}

// link is all that is known of the way from one node to another.
type link struct {
	contents []content
	pushes   memo[id]
	from, to int32
	cut      bool // by a partition

	pops       memo[id]
	contentIDs numbering[string]
	forgotten  memo[id]
}

// content is the messages on a link.
type content struct {
	heads []head // those that may arrive next
	rest  id     // on a FIFO link, what the first leaves behind

	messages    []id
	requests    []engine.Request // all that they mention, oldest first
	fingerprint uint64
}

type head struct {
	message id
	at      int32
	missing bool
}

// send is a message with the column of its link.
type send struct {
	column  int32
	message id
}

func (m *model) send(l engine.Letter) send {
	ends := [2]int32{m.position[l.Message.From], m.position[l.To]}
	column, known := m.columns[ends]
	if !known {
		column = m.addLink(ends[0], ends[1])
	}
	return send{column, m.input(inputOf(l))}
}

func (m *model) addLink(from, to int32) (column int32) {
	column = int32(m.width())
	m.columns[[2]int32{from, to}] = column
	m.links = append(m.links, link{from: from, to: to, cut: m.apart(m.nodes[from].id, m.nodes[to].id), contentIDs: numbering[string]{}})
	m.content(m.link(column), nil)
	m.nodes[to].sources |= only(column)
	for later := int(to) + 1; later < len(m.nodes); later++ {
		m.nodes[later].earlier |= only(column)
	}
	return column
}

// content numbers a list of messages, and takes it over.
func (m *model) content(l *link, messages []id) id {
	if !m.fifo {
		slices.SortFunc(messages, func(a, b id) int { return compareMessages(&m.inputs[a], &m.inputs[b]) })
	}
	var key []byte
	for _, message := range messages {
		key = binary.AppendUvarint(key, uint64(message))
	}
	number, fresh := l.contentIDs.number(string(key))
	if !fresh {
		return number
	}
	c := content{messages: messages}
	for at, message := range messages {
		in := &m.inputs[message]
		c.requests, c.fingerprint = withRequest(c.requests, in.message.About), mix(c.fingerprint, in.fingerprint)
		if at == 0 || !m.fifo && message != messages[at-1] {
			c.heads = append(c.heads, head{message, int32(at), in.missing})
		}
	}
	l.contents = append(l.contents, c)
	m.mostHeads = max(m.mostHeads, len(c.heads))
	if m.fifo && len(messages) > 0 {
		rest := m.content(l, messages[1:])
		l.contents[number].rest = rest
	}
	return number
}

func pair(a, b id) uint64 { return uint64(a)<<32 | uint64(uint32(b)) }

// push returns a link's content with one more message. It fails if a frozen model does not know it.
func (m *model) push(column int32, content, message id) (id, bool) {
	l := m.link(column)
	if known := l.pushes.get(pair(content, message)); known != nil {
		return *known, true
	}
	if m.frozen {
		return 0, false
	}
	longer := append(slices.Clone(l.contents[content].messages), message)
	return *l.pushes.put(pair(content, message), m.content(l, longer)), true
}

// pop returns a link's content without one of its heads. It fails if a frozen model does not know it.
func (m *model) pop(column int32, content id, at int32) (id, bool) {
	l := m.link(column)
	if m.fifo {
		return l.contents[content].rest, true
	}
	if known := l.pops.get(pair(content, at)); known != nil {
		return *known, true
	}
	if m.frozen {
		return 0, false
	}
	shorter := slices.Delete(slices.Clone(l.contents[content].messages), int(at), int(at)+1)
	return *l.pops.put(pair(content, at), m.content(l, shorter)), true
}
