package pane

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// netWording is how much a message's label says.
type netWording uint8

const (
	netInFull  netWording = iota // REQUEST (1,2) 2→6
	netNamed                     // REQUEST 2→6
	netClipped                   // REQ 2→6
)

// netFate is what has become of a message.
type netFate uint8

const (
	netFlying netFate = iota
	netDelivered
	netLost
)

type netMessage struct {
	*engine.Flight
	fate  netFate
	share float64 // of the way that it has come
	index int     // among the scene's flights, if it is flying
	rank  int     // the lowest choose their places first
}

const (
	// netLabelPercent is how much of the free room labels may fill, and still lie near their links.
	netLabelPercent = 48
	// netMostLabels is as many as anyone can follow. A larger swarm shows better as dots, with a few labels.
	netMostLabels, netSwarmLabels = 36, 16
	// netFewCards is as many as stand out from any crowd of labels.
	netFewCards = 8
	// netDetailWidth is the most that a label says of a message's content.
	netDetailWidth = 18
)

// drawMessages labels as many messages as there is room for. The rest are dots, and are counted.
func (n *netPicture) drawMessages() {
	messages := n.messages()
	wording, labels := n.wordingFor(messages)
	_, unlabelled := n.Flights()
	var dots []netMessage
	for i, m := range messages {
		switch labelled := i < labels && n.label(m, wording); {
		case m.fate != netFlying:
		case labelled:
			unlabelled--
		default:
			dots = append(dots, m)
		}
	}
	if unlabelled > 0 {
		text := "+" + strconv.Itoa(unlabelled) + " in flight"
		corner := vector{float64(n.c.W - len(text)/2), float64(n.c.H - 1)}
		if at, found := n.board.claim(len(text), corner, n.board.anywhere()); found {
			n.c.Text(at.X, at.Y, text, n.Theme.Muted)
		}
	}
	for _, m := range dots {
		if at, found := n.board.claim(1, n.route(m.From, m.To).glide(m.share, 1), 5); found {
			n.c.Set(at.X, at.Y, '•', n.Theme.Message(m.Role))
			n.c.Mark(at, flightTarget(m.index))
		}
	}
}

// messages returns those in flight and those that the last step ended, the most telling first.
func (n *netPicture) messages() (messages []netMessage) {
	if e := n.Last; e != nil {
		if f := e.Message; f != nil && e.Received() && len(n.Diagnosis().Cycle) == 0 {
			messages = append(messages, netMessage{Flight: f, fate: netDelivered, share: n.flown(f, min(f.Due, e.Time))})
		} else if f != nil && e.Outcome == engine.Lost {
			messages = append(messages, netMessage{Flight: f, fate: netLost, share: min(n.flown(f, f.Due), progress(f.Sent, f.Due, e.Time))})
		}
		for i := range e.Lost {
			if f := &e.Lost[i]; e.Message == nil || f.Serial != e.Message.Serial {
				messages = append(messages, netMessage{Flight: f, fate: netLost, share: 0.5})
			}
		}
	}
	flights, total := n.Flights()
	for i := range flights {
		f := &flights[i]
		m := netMessage{Flight: f, share: n.flown(f, f.Due), index: i, rank: 3}
		switch {
		case n.IsSelected(f) || f.Role == engine.Token:
			m.rank = 1
		case total > n.mostLinks() && (f.From == n.Selected || f.To == n.Selected):
			m.rank = 2
		case f.Role == engine.Probes:
			m.rank = 4
		}
		if f.Arrived {
			m.share = 1
		}
		messages = append(messages, m)
	}
	netSpread(messages)
	messages = slices.DeleteFunc(messages, func(m netMessage) bool { return !n.joins(m.From, m.To) })
	slices.SortStableFunc(messages, func(a, b netMessage) int { return cmp.Compare(a.rank, b.rank) })
	return messages
}

// netSpread sets apart messages that travel together on one link, so that their order shows.
func netSpread(messages []netMessage) {
	type convoy struct {
		from, to engine.ID
		share    float64
	}
	const spread = 0.3
	convoys := map[convoy][]int{}
	for i, m := range messages {
		key := convoy{m.From, m.To, m.share}
		convoys[key] = append(convoys[key], i)
	}
	for key, members := range convoys {
		for place, i := range members {
			if last := len(members) - 1; last > 0 {
				messages[i].share = key.share*(1-spread) + spread*float64(last-place)/float64(last)
			}
		}
	}
}

// wordingFor returns the fullest wording at which all messages fit, or else the shortest and how many fit at that.
func (n *netPicture) wordingFor(messages []netMessage) (wording netWording, labels int) {
	room := n.board.free * netLabelPercent / 100
	if n.shape.h < cardBoxed && len(n.cards) > netFewCards {
		room /= 2 // a ring of many chips would be lost among labels of their own size
	}
	if len(messages) > netMostLabels {
		messages, room = messages[:netSwarmLabels], room*2/3
	}
	switch all := len(messages); {
	case n.labelsIn(room/3, messages, netInFull) == all:
		return netInFull, all
	case n.labelsIn(room, messages, netNamed) == all:
		return netNamed, all
	}
	return netClipped, n.labelsIn(room, messages, netClipped)
}

// labelsIn returns how many messages' labels fit in some cells.
func (n *netPicture) labelsIn(room int, messages []netMessage, wording netWording) int {
	for i, m := range messages {
		if room -= canvas.Width(n.labelText(m, wording)) + 2; room < 0 {
			return i
		}
	}
	return len(messages)
}

// label draws a message as near its place as it can, in fewer words if it must.
func (n *netPicture) label(m netMessage, wording netWording) bool {
	way := n.route(m.From, m.To)
	for ; wording <= netClipped; wording++ {
		text := n.labelText(m, wording)
		width, reach := canvas.Width(text), float64(max(n.c.W/4, 14))
		if wording == netClipped && m.rank <= 1 {
			reach = n.board.anywhere()
		}
		if at, found := n.board.claim(width, way.glide(m.share, width), reach); found {
			n.write(at, text, n.labelStyle(m))
			if m.fate == netFlying {
				n.c.Mark(at, flightTarget(m.index))
			}
			return true
		}
	}
	return false
}

// labelText names a message and both its ends.
func (n *netPicture) labelText(m netMessage, wording netWording) string {
	text := n.labelName(m.Flight, wording) + " " + n.link(m.From, m.To)
	switch {
	case m.fate == netLost:
		return themes.Crash + " " + text + " lost"
	case m.fate == netDelivered:
		return "[" + text + "]"
	case n.IsSelected(m.Flight):
		return "»" + text + "«"
	case m.Arrived:
		return themes.Pause + text
	}
	return text
}

func (n *netPicture) labelName(f *engine.Flight, wording netWording) string {
	name := f.Type
	if wording == netClipped {
		return netAbbreviation(n.Algorithm(), name)
	}
	if detail := canvas.Cut(strings.ReplaceAll(f.Detail, ", ", ","), netDetailWidth); wording == netInFull && detail != "" {
		if !strings.ContainsAny(detail[:1], "([{") {
			detail = "(" + detail + ")" // or a bare id would run into those of the ends
		}
		name += " " + detail
	}
	if resource := n.resourceName(f.Resource); resource != "" {
		name += " " + canvas.Cut(resource, netDetailWidth)
	}
	if f.Role == engine.Token {
		name = themes.Token + name
	}
	return name
}

func (n *netPicture) labelStyle(m netMessage) themes.Style {
	t := n.Theme
	switch {
	case m.fate == netLost:
		return t.Bad.Solid()
	case m.fate == netDelivered:
		return t.Message(m.Role).Solid()
	case n.IsSelected(m.Flight):
		return t.Strong.Solid()
	case n.shape.h < cardBoxed:
		return t.Message(m.Role).Bold() // with a background, it would look like one more node
	}
	return t.Message(m.Role).Bold().On(t.Panel)
}

// netAbbreviation returns the shortest start of a type's name, of three letters or more, that no other type has.
func netAbbreviation(a *engine.Algorithm, name string) string {
	letters, length := []rune(name), 3
	for _, other := range a.Messages {
		for other.Name != name && length < len(letters) && strings.HasPrefix(other.Name, string(letters[:length])) {
			length++
		}
	}
	return string(letters[:min(length, len(letters))])
}
