// Package themes gives the screen its styles and glyphs by role, never by algorithm.
package themes

import (
	"conclave/engine"
	"conclave/engine/suggest"
)

// Theme is a style for each role. Colour only ever repeats what a word or a glyph says.
type Theme struct {
	Name  string
	ASCII bool // the canvas turns every glyph into ASCII

	Base Style // the screen's own foreground and background

	Text   Style
	Strong Style // headings, and values that matter
	Muted  Style // labels and hints
	Faint  Style // rules and links; too weak for words
	Accent Style // keys, the selected node, the cursor
	Border Style // a pane's frame
	Panel  Style // a slightly raised background: bars, overlays, the newest line
	Chosen Style // the selected row of a list

	Good, Warning, Bad Style
	Caption            Style // what a script says

	Idle, Waiting, Inside, Leader, Down, Paused, Token Style

	roles  [engine.Probes + 1]Style
	series [6]Style
}

// Message returns the style of messages that have a role.
func (t *Theme) Message(role engine.Role) Style { return t.roles[int(role)%len(t.roles)] }

// Series returns the style of a plot's i-th line. See also Marker.
func (t *Theme) Series(i int) Style { return t.series[i%len(t.series)] }

// State returns the style of a node's main state. An election's own phases count as waiting.
func (t *Theme) State(state string) Style {
	switch state {
	case engine.DownState:
		return t.Down
	case engine.Idle.String(), "follower":
		return t.Idle
	case engine.Inside.String():
		return t.Inside
	case "leader":
		return t.Leader
	}
	return t.Waiting
}

// Colourless returns the theme for NO_COLOR: the same glyphs, with attributes in place of colours.
func (t *Theme) Colourless() *Theme {
	bold, dim := Style{Attr: Bold}, Style{Attr: Dim}
	return &Theme{
		Name: t.Name, ASCII: t.ASCII,
		Strong: bold, Faint: dim, Accent: bold, Border: dim, Chosen: Style{Attr: Reverse},
		Bad: bold, Caption: bold, Inside: bold, Leader: bold, Token: bold,
	}
}

// All returns the themes, the default first.
func All() []*Theme { return []*Theme{Dark, Light, Contrast, ASCII} }

// Names returns the themes' names.
func Names() []string {
	var names []string
	for _, t := range All() {
		names = append(names, t.Name)
	}
	return names
}

// Find returns the theme with a name.
func Find(name string) (*Theme, error) {
	i, err := suggest.Find("theme", name, Names())
	if err != nil {
		return nil, err
	}
	return All()[i], nil
}
