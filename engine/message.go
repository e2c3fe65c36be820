package engine

import (
	"fmt"
	"strings"
)

// Kind is a type of message: a position in Algorithm.Messages.
type Kind uint8

// The failure detector's own messages.
const (
	pollKind Kind = 254 + iota
	aliveKind
)

// Message is what one node sends another.
type Message struct {
	Kind  Kind
	From  ID       // filled in on sending
	About Request  // the request that it concerns, if any
	Data  *Payload // anything more; nobody changes it once it is sent
}

// Payload is the content of a message that says more than its kind and its request.
type Payload struct {
	Nodes   []ID
	Numbers []int
	Members Set
}

// Message returns a message that says nothing but its kind.
func (k Kind) Message() Message { return Message{Kind: k} }

// About returns a message that concerns a request.
func (k Kind) About(r Request) Message { return Message{Kind: k, About: r} }

// With returns a message that carries data.
func (k Kind) With(data Payload) Message { return Message{Kind: k, Data: &data} }

// MessageType describes a kind of message.
type MessageType struct {
	Name   string
	Role   Role
	Detail func(m Message) string // the content in words; nil gives the request and the data as they are
}

// Role is what a message is for. Themes colour messages by it.
type Role uint8

// The roles of messages.
const (
	Asks      Role = iota // REQUEST, ELECTION
	Grants                // REPLY, LOCKED, ANSWER
	Refuses               // FAILED
	Reclaims              // INQUIRE, RELINQUISH
	Announces             // RELEASE, COORDINATOR
	Token                 // the token itself
	Probes                // POLL, ALIVE
)

// MessageType describes any message of a run of the algorithm, the failure detector's included.
func (a *Algorithm) MessageType(k Kind) MessageType {
	switch k {
	case pollKind:
		return MessageType{Name: "POLL", Role: Probes}
	case aliveKind:
		return MessageType{Name: "ALIVE", Role: Probes}
	}
	return a.Messages[k]
}

// MessageNames returns the name of every type of message that can be in flight.
func (a *Algorithm) MessageNames() []string {
	var names []string
	for _, t := range a.Messages {
		names = append(names, t.Name)
	}
	if a.Family() == Election {
		names = append(names, a.MessageType(pollKind).Name, a.MessageType(aliveKind).Name)
	}
	return names
}

// detail returns a message's content in words.
func (a *Algorithm) detail(m Message) string {
	if describe := a.MessageType(m.Kind).Detail; describe != nil {
		return describe(m)
	}
	var parts []string
	if m.About != NoRequest {
		parts = append(parts, m.About.String())
	}
	if data := m.Data; data != nil {
		if len(data.Numbers) > 0 {
			parts = append(parts, fmt.Sprint(data.Numbers))
		}
		if len(data.Nodes) > 0 {
			parts = append(parts, "["+Join(data.Nodes, " ")+"]")
		}
		if !data.Members.Empty() {
			parts = append(parts, "{"+data.Members.String()+"}")
		}
	}
	return strings.Join(parts, " ")
}
