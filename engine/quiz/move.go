package quiz

import (
	"cmp"
	"slices"
	"strings"

	"conclave/engine"
)

// move is what a node does in one step, as others can see it.
type move struct {
	posts  []post // in order of type
	enters bool
}

// post is one type of message, to some nodes.
type post struct {
	kind string
	to   engine.Set
}

func moveOf(e *engine.Event) move {
	m := move{enters: len(e.Entered) > 0}
	for _, f := range e.Sent {
		if f.Role == engine.Probes {
			continue
		}
		if i := m.find(f.Type); i >= 0 {
			m.posts[i].to.Add(f.To)
		} else {
			m = m.with(post{f.Type, engine.SetOf(f.To)})
		}
	}
	return m
}

func (m move) find(kind string) int {
	return slices.IndexFunc(m.posts, func(p post) bool { return p.kind == kind })
}

// with returns the move with a post in place of any of the same type. A post to nobody is left out.
func (m move) with(p post) move {
	m.posts = slices.DeleteFunc(slices.Clone(m.posts), func(old post) bool { return old.kind == p.kind })
	if !p.to.Empty() {
		m.posts = append(m.posts, p)
	}
	slices.SortFunc(m.posts, func(a, b post) int { return cmp.Compare(a.kind, b.kind) })
	return m
}

func (m move) idle() bool { return len(m.posts) == 0 && !m.enters }

// isPartOf reports whether another move does all that this one does, and more.
func (m move) isPartOf(other move) bool {
	for _, p := range m.posts {
		if i := other.find(p.kind); i < 0 || !p.to.Minus(other.posts[i].to).Empty() {
			return false
		}
	}
	return (other.enters || !m.enters) && m.words(true) != other.words(true)
}

// words writes the move as an answer to "What does it send?" or, with verbs, to "What does it do?".
func (m move) words(verbs bool) string {
	var parts []string
	for _, p := range m.posts {
		parts = append(parts, p.kind+" to "+p.to.String())
	}
	sends := strings.Join(parts, "; ")
	switch {
	case !verbs:
		return cmp.Or(sends, "nothing")
	case m.idle():
		return "waits, and sends nothing"
	case sends == "":
		return "enters"
	case m.enters:
		return "enters, and sends " + sends
	}
	return "sends " + sends
}
