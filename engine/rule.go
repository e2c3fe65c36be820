package engine

import (
	"strconv"
	"strings"
)

// Rule is one step of an algorithm. A handler reports it with Context.Rule; the log's sentence, the lit line of
// pseudocode and the statechart's arrow all come from that report.
type Rule struct {
	ID   string // short and unique in its algorithm: "defer"
	On   string // the heading that it stands under in the pseudocode: "on REQUEST r"
	Code string // its line or lines there; empty for a rule that the pseudocode leaves out

	// Says is the narration. Each {name} is replaced by its value at the moment of the report:
	//
	//	{self} {clock} {request} {leader} {members}   from the context
	//	{from} {type} {about} {data}                  from the message being handled
	//	{peer} {subject}                              the node and the request given to RuleFor
	//	{quorum} {granted} {refused} {missing} {lock} {queue} {head} {toward}, and any field's name, from the View
	Says string

	// Moves are the rule's arrows in the statechart.
	Moves []Move
}

// Move is an arrow of a statechart. States that arrows connect form one region of the chart.
type Move struct {
	From, To string
	Label    string // short: "all replied"
}

// Firing is a rule that fired, with the values that decided it.
type Firing struct {
	Rule   *Rule
	Text   string
	Values []Field
}

// narrate fills in a rule's sentence. A name with no value stays as it is, in braces.
func (c *Context) narrate(rule *Rule, subject Request) Firing {
	firing := Firing{Rule: rule}
	var view *View
	var text strings.Builder
	text.Grow(2 * len(rule.Says))
	for rest := rule.Says; rest != ""; {
		words, braced, _ := strings.Cut(rest, "{")
		name, after, closed := strings.Cut(braced, "}")
		if !closed {
			text.WriteString(rest)
			break
		}
		value, known := c.value(name, subject)
		if !known {
			if view == nil {
				view = c.describe()
			}
			value, known = view.value(name)
		}
		if !known {
			value = "{" + name + "}"
		} else if name != "self" && !hasField(firing.Values, name) {
			firing.Values = append(firing.Values, Field{name, value})
		}
		text.WriteString(words)
		text.WriteString(value)
		rest = after
	}
	firing.Text = text.String()
	return firing
}

func (c *Context) value(name string, subject Request) (value string, known bool) {
	switch name {
	case "self":
		return c.site.ID.String(), true
	case "clock":
		return strconv.FormatUint(c.site.Clock, 10), true
	case "request":
		return requestInWords(c.slot.Request), true
	case "leader":
		return c.site.Leader.String(), true
	case "members":
		return c.site.Members.String(), true
	case "from":
		return c.message.From.String(), true
	case "type":
		return c.setup.Algorithm.MessageType(c.message.Kind).Name, true
	case "about":
		return requestInWords(c.message.About), true
	case "data":
		return c.setup.Algorithm.detail(c.message), true
	case "peer":
		return subject.Node().String(), true
	case "subject":
		return subject.String(), true
	}
	return "", false
}

func requestInWords(r Request) string {
	if r == NoRequest {
		return "none"
	}
	return r.String()
}
