package main

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/tui"
)

// user drives a model as a terminal would, with the real key map.
type user struct {
	testing.TB
	model   *tui.Model
	files   *memoryFiles
	frame   string
	pending []tea.Cmd
	quit    bool
}

type memoryFiles struct {
	written     map[string]string
	preferences tui.Preferences
}

func (f *memoryFiles) Write(path string, overwrite bool, write func(io.Writer) error) error {
	if f.Exists(path) && !overwrite {
		return fs.ErrExist
	}
	var data bytes.Buffer
	err := write(&data)
	if err == nil {
		f.written[path] = data.String()
	}
	return err
}

func (f *memoryFiles) Exists(path string) bool      { return f.written[path] != "" }
func (f *memoryFiles) Preferences() tui.Preferences { return f.preferences }
func (f *memoryFiles) Remember(p tui.Preferences)   { f.preferences = p }

func build(t testing.TB, source scenario.Source, o scenario.Overrides) *engine.Setup {
	t.Helper()
	built, err := source.Build(algorithms.Catalogue(), o)
	if err != nil {
		t.Fatal(err)
	}
	return built.Setup
}

// openScreen opens a target, or the start screen if there is none, at 140×40.
func openScreen(t testing.TB, target string, o scenario.Overrides, changes ...func(*tui.Options)) *user {
	t.Helper()
	u := &user{TB: t, files: &memoryFiles{map[string]string{}, tui.Preferences{Pace: 1}}}
	options := tui.Options{Keys: keyMap(), Catalogue: algorithms.Catalogue(), Files: u.files, MayCompute: true, MaySuspend: true}
	if target != "" {
		options.Setup = build(t, scenario.Named(target), o)
	}
	for _, change := range changes {
		change(&options)
	}
	u.model = tui.New(options)
	u.model.Init()
	return u.resize(140, 40)
}

func demo(t testing.TB, target string) *user { return openScreen(t, target, scenario.Overrides{}) }

func blank(t testing.TB, target string) *user {
	return openScreen(t, target, scenario.Overrides{Blank: true})
}

func (u *user) send(msg tea.Msg) *user {
	u.Helper()
	if _, command := u.model.Update(msg); command != nil {
		u.pending = append(u.pending, command)
	}
	if u.frame = u.model.View().Content; strings.Contains(u.frame, "internal error") {
		u.Fatalf("after %v:\n%s", msg, u.screen())
	}
	return u
}

// wait runs up to some of the commands that the model has asked for. Playback asks for one a frame.
func (u *user) wait(commands int) *user {
	for ; commands > 0 && len(u.pending) > 0; commands-- {
		next := u.pending[0]
		u.pending = u.pending[1:]
		switch msg := next().(type) {
		case tea.BatchMsg:
			u.pending = append(u.pending, msg...)
		case tea.QuitMsg:
			u.quit = true
		default:
			u.send(msg)
		}
	}
	return u
}

func (u *user) settle() *user { return u.wait(100_000) }

func (u *user) resize(width, height int) *user {
	return u.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func keyPress(name string) tea.KeyPressMsg {
	for prefix, modifier := range map[string]tea.KeyMod{"ctrl+": tea.ModCtrl, "shift+": tea.ModShift} {
		if rest, found := strings.CutPrefix(name, prefix); found {
			return tea.KeyPressMsg{Code: keyPress(rest).Code, Mod: modifier}
		}
	}
	for _, code := range []rune{
		tea.KeyLeft, tea.KeyRight, tea.KeyUp, tea.KeyDown, tea.KeyHome, tea.KeyEnd, tea.KeyPgUp, tea.KeyPgDown,
		tea.KeyEnter, tea.KeyEscape, tea.KeyTab, tea.KeySpace, tea.KeyBackspace, tea.KeyDelete, tea.KeyF1, tea.KeyF10,
	} {
		if key := (tea.KeyPressMsg{Code: code}); key.String() == name {
			return key
		}
	}
	return tea.KeyPressMsg{Code: unicode.ToLower([]rune(name)[0]), Text: name}
}

// press presses keys, whose names are separated by spaces.
func (u *user) press(keys string) *user {
	u.Helper()
	for name := range strings.FieldsSeq(keys) {
		u.send(keyPress(name))
	}
	return u
}

func (u *user) write(text string) *user {
	for _, r := range text {
		u.send(keyPress(string(r)))
	}
	return u
}

func (u *user) do(action string) *user { return u.press(":").write(action).press("enter") }

// find returns the cell at which a text first shows.
func (u *user) find(text string) tea.Mouse {
	u.Helper()
	for y, row := range strings.Split(u.screen(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			return tea.Mouse{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft}
		}
	}
	u.Fatalf("%q is not on the screen:\n%s", text, u.screen())
	return tea.Mouse{}
}

func (u *user) click(text string) *user {
	u.Helper()
	return u.send(tea.MouseClickMsg(u.find(text)))
}

func (u *user) screen() string { return ansi.Strip(u.frame) }

func (u *user) sees(texts ...string) *user {
	u.Helper()
	for _, text := range texts {
		u.find(text)
	}
	return u
}

func (u *user) lacks(text string) *user {
	u.Helper()
	if strings.Contains(u.screen(), text) {
		u.Fatalf("%q is on the screen:\n%s", text, u.screen())
	}
	return u
}

func (u *user) sim() *engine.Sim { return u.model.Timeline().Sim() }

func (u *user) isAt(step int) *user {
	u.Helper()
	if got := u.sim().Steps(); got != step {
		u.Fatalf("at step %d, not %d:\n%s", got, step, u.screen())
	}
	return u
}

// did checks the action that was the last step.
func (u *user) did(action string) *user {
	u.Helper()
	if last := u.model.Timeline().Last(); last == nil || last.Action == nil || last.Action.String() != action {
		u.Fatalf("the last step is not %q:\n%s", action, u.screen())
	}
	return u
}

func bindings() (all []tui.Binding) {
	for _, section := range keyMap() {
		all = append(all, section.Bindings...)
	}
	return all
}

func TestOnlyOppositesShareAKey(t *testing.T) {
	opposites := [][2]tui.Command{{tui.Play, tui.Stop}, {tui.Freeze, tui.Thaw}, {tui.Reveal, tui.PlayOn}}
	for _, scope := range []tui.Scope{tui.InRun, tui.InQuestion, tui.InDialogs} {
		taken := map[string]tui.Command{}
		for _, section := range slices.DeleteFunc(keyMap(), func(s tui.Section) bool { return s.Scope != scope && s.Scope != tui.Everywhere }) {
			for _, b := range section.Bindings {
				for _, key := range b.Keys {
					if other, shared := taken[key]; shared && !slices.Contains(opposites, [2]tui.Command{other, b.Command}) {
						t.Errorf("%s and %s share %s", other, b.Command, key)
					}
					if taken[key] = b.Command; keyPress(key).String() != key {
						t.Errorf("no key is called %q", key)
					}
				}
			}
		}
	}
}

func TestMenuAndHelpListEveryCommand(t *testing.T) {
	resources := build(t, scenario.FromBytes("two.yaml", []byte("algorithm: sqrtn-g\nresources: {printer: 1, disk: 2}")), scenario.Overrides{})
	var menus, helps string
	h := lecture(t, "bully", scenario.Overrides{})
	for _, keys := range []string{"?", "esc enter c l a s s"} {
		screens := h.press(keys).shows().screen() + h.join().press(keys).shows().screen()
		menus, helps = menus+screens, helps+screens
	}
	for _, u := range []*user{demo(t, "bully"), study(t, builtIn(t, "clocks")), openScreen(t, "", scenario.Overrides{}, func(o *tui.Options) { o.Setup = resources })} {
		helps += u.resize(200, 60).press("?").screen()
		for u.press("esc enter"); !strings.Contains(u.screen(), "▶ quit"); u.press("pgdown") {
			menus += u.screen()
		}
		menus += u.screen()
	}
	for _, section := range keyMap() {
		for _, b := range section.Bindings {
			if section.Scope == tui.InRun && b.Command != tui.Menu && !strings.Contains(menus, b.Help) {
				t.Errorf("the menu lacks %q", b.Help)
			}
			if b.Key() != "" && !strings.Contains(helps, b.Help) {
				t.Errorf("the help lacks %q, or cuts it short", b.Help)
			}
		}
	}
}

func TestManualNamesEveryKey(t *testing.T) {
	manual, err := os.ReadFile("docs/screen.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range bindings() {
		if key := b.Key(); key != "" && !bytes.Contains(manual, []byte("`"+strings.ReplaceAll(key, "|", `\|`)+"`")) {
			t.Errorf("docs/screen.md does not name %s (%s)", key, b.Help)
		}
	}
}
