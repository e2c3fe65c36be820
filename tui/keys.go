package tui

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// KeyMap is every binding, in the sections of the help page.
type KeyMap []Section

// Section is a group of bindings.
type Section struct {
	Title    string
	Scope    Scope
	Bindings []Binding
}

// Scope is where a section's keys work.
type Scope uint8

// The scopes.
const (
	InRun      Scope = iota
	InQuestion       // before InRun, while predict mode shows a question
	InDialogs
	Everywhere
)

// Binding gives a command its keys and its words. Where bindings share a key, the first that works now takes it.
type Binding struct {
	Command Command
	Keys    []string // as Bubble Tea names them
	Label   string   // how the keys are shown, if not as the first of them
	Help    string
	Hint    string // a word for the footer; neighbours with the same word share it; empty keeps it out
	Rank    int    // a footer that is short of room gives up the highest first
}

// Key returns how the binding's key is shown, or "" if it has none.
func (b Binding) Key() string {
	if b.Label != "" || len(b.Keys) == 0 {
		return b.Label
	}
	switch key := b.Keys[0]; key {
	case "left":
		return "←"
	case "right":
		return "→"
	case "up":
		return "↑"
	case "down":
		return "↓"
	default:
		return key
	}
}

func (k KeyMap) in(scope Scope) iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for _, section := range k {
			for _, b := range section.Bindings {
				if section.Scope == scope && !yield(b) {
					return
				}
			}
		}
	}
}

// bound returns the commands that a key has in a scope.
func (k KeyMap) bound(scope Scope, key string) (commands []Command) {
	for b := range k.in(scope) {
		if slices.Contains(b.Keys, key) {
			commands = append(commands, b.Command)
		}
	}
	return commands
}

// first returns the first command that a key has in a scope, or "".
func (k KeyMap) first(scope Scope, key string) Command {
	if commands := k.bound(scope, key); len(commands) > 0 {
		return commands[0]
	}
	return ""
}

// key returns how a command's key is shown.
func (k KeyMap) key(command Command) string {
	for _, section := range k {
		for _, b := range section.Bindings {
			if b.Command == command {
				return b.Key()
			}
		}
	}
	return ""
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// isModifier reports whether a key is one like Shift, which some terminals report as a press of its own.
func isModifier(press tea.KeyPressMsg) bool {
	return press.Code == tea.KeyCapsLock || press.Code >= tea.KeyLeftShift && press.Code <= tea.KeyIsoLevel5Shift
}

// keyName names a key for the key map. A letter of another script stands for the Latin one in its place on the
// keyboard, where the terminal reports that.
func keyName(press tea.KeyPressMsg) string {
	name := press.String()
	if press.BaseCode == 0 || isASCII(name) {
		return name
	}
	if press.Mod&(tea.ModCtrl|tea.ModAlt) != 0 {
		return press.Keystroke()
	}
	if press.Mod.Contains(tea.ModShift) {
		return string(unicode.ToUpper(press.BaseCode))
	}
	return string(press.BaseCode)
}
