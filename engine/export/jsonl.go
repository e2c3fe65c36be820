package export

import (
	"bufio"
	"encoding/json"

	"conclave/engine"
	"conclave/engine/causality"
)

// record is one line of the jsonl format, which docs/export.md describes.
type record struct {
	Step     int         `json:"step"`
	Time     engine.Time `json:"time"`
	Kind     string      `json:"kind"`
	Node     *engine.ID  `json:"node,omitempty"`
	Resource string      `json:"resource,omitempty"`

	Action  string   `json:"action,omitempty"`
	Caption string   `json:"caption,omitempty"`
	Message *message `json:"message,omitempty"`
	Timer   string   `json:"timer,omitempty"`
	Outcome string   `json:"outcome"`

	Clock  *uint64              `json:"clock,omitempty"`
	Vector map[engine.ID]uint32 `json:"vector,omitempty"`
	State  string               `json:"state,omitempty"`
	Rules  []string             `json:"rules,omitempty"`
	Text   string               `json:"text,omitempty"`

	Sent       []message              `json:"sent,omitempty"`
	Lost       []message              `json:"lost,omitempty"`
	Entered    []entry                `json:"entered,omitempty"`
	Left       bool                   `json:"left,omitempty"`
	Election   *engine.ElectionRecord `json:"election,omitempty"`
	Violations []engine.Violation     `json:"violations,omitempty"`
}

type message struct {
	ID     int64       `json:"id"`
	From   engine.ID   `json:"from"`
	To     engine.ID   `json:"to"`
	Type   string      `json:"type"`
	Detail string      `json:"detail,omitempty"`
	Stamp  uint64      `json:"stamp,omitempty"`
	SentAt engine.Time `json:"sent_at"`
	Resent bool        `json:"resent,omitempty"`
	Repeat bool        `json:"repeat,omitempty"`
}

type entry struct {
	Resource  string      `json:"resource,omitempty"`
	Requested engine.Time `json:"requested"`
}

func writeJSONL(out *bufio.Writer, r *run) error {
	encoder, clocks := json.NewEncoder(out), causality.New(r.start.Nodes())
	encoder.SetEscapeHTML(false)
	return r.each(func(e *engine.Event) error {
		line := newRecord(e, r.setup)
		line.Vector = map[engine.ID]uint32{}
		for i, count := range clocks.Follow(e) {
			if count > 0 {
				line.Vector[clocks.Nodes()[i]] = count
			}
		}
		return encoder.Encode(line)
	})
}

func newRecord(e *engine.Event, setup *engine.Setup) record {
	line := record{
		Step: e.Step, Time: e.Time, Kind: "timer", Caption: e.Caption(), Timer: e.Timer, Outcome: e.Outcome.String(),
		Text: e.Narration(), Sent: messages(e.Sent...), Lost: messages(e.Lost...), Left: len(e.Left) > 0,
		Election: e.Election, Violations: e.Violations,
	}
	if e.Message != nil {
		line.Kind, line.Message = "message", &messages(*e.Message)[0]
	}
	if e.Action != nil {
		line.Kind, line.Action = "action", e.Action.String()
	}
	if e.Notice != nil {
		line.Outcome = "refused"
	}
	if e.Node != engine.Nobody {
		line.Node, line.Clock, line.State = &e.Node, &e.Clock, e.After[0]
	}
	if e.Message != nil || e.Requested || len(e.Firings) > 0 || len(e.Left) > 0 {
		line.Resource = setup.Resources[e.Resource].Name
	}
	for _, firing := range e.Firings {
		line.Rules = append(line.Rules, firing.Rule.ID)
	}
	for _, entered := range e.Entered {
		line.Entered = append(line.Entered, entry{entered.Resource, entered.Requested})
	}
	return line
}

func messages(flights ...engine.Flight) []message {
	list := make([]message, len(flights))
	for i, f := range flights {
		list[i] = message{f.Serial, f.From, f.To, f.Type, f.Detail, f.Stamp, f.Sent, f.Resent, f.Repeat}
	}
	return list
}
