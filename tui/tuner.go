package tui

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/tui/canvas"
)

// tuner is the tuning panel. Each change is a set action, so it can be rewound and saved like any other.
type tuner struct {
	rows
	err error
}

func (t *tuner) handle(m *Model, command Command, _ tea.Msg) {
	settings := m.line.Sim().Settings()
	setting := settings.Declared()[t.chosen]
	switch command = m.withRunKeys(command, Tune, Quit); {
	case t.move(command, len(settings.Declared())):
		t.err = nil
	case command == Less:
		t.err = m.set(setting, nextValue(setting, settings.Get(setting), -1))
	case command == More:
		t.err = m.set(setting, nextValue(setting, settings.Get(setting), +1))
	case command == Accept:
		p := newPrompt("set "+setting.Name+" ", settings.Get(setting).Text, func(m *Model, text string) error { return m.set(setting, text) })
		p.explain = func(string) string { return setting.Name + " takes " + setting.Accepts() + "." }
		t.err = nil
		m.open(p)
	case command == Cancel, command == Tune, command == Quit:
		m.close(t)
	}
}

func (m *Model) set(setting *engine.Setting, text string) error {
	_, value, err := m.algorithm().ParseSetting(setting.Name, text)
	if err != nil || value == m.line.Sim().Settings().Get(setting) {
		return err
	}
	return m.act(engine.Action{Verb: engine.DoSet, Setting: setting, Value: value})
}

// ladder returns the round values that the arrow keys go through for a type of setting.
func ladder(kind engine.SettingType) []float64 {
	times := []float64{0, 0.1, 0.2, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100, 200, 500, 1000}
	switch kind {
	case engine.Choice:
		return nil
	case engine.Chance:
		return []float64{0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1}
	case engine.Count:
		return times[slices.Index(times, 1):]
	case engine.Interval:
		return times[1:]
	default:
		return times
	}
}

// nextValue returns the value above or below another. A setting's words lie below its numbers. A random delay keeps
// its shape.
func nextValue(setting *engine.Setting, value engine.Value, way int) string {
	numbers, words := ladder(setting.Type), setting.Words
	if value.Word != "" {
		i := slices.Index(words, value.Word) + way
		switch {
		case numbers == nil:
			return words[around(i, len(words))]
		case i < len(words):
			return words[max(i, 0)]
		}
		if setting.Type == engine.Interval {
			return "10" // the lowest would flood the run with requests or crashes
		}
		return "1"
	}
	delay := value.Delay
	now := max(value.Time.Seconds(), float64(value.Count), value.Chance, delay.Mean.Seconds(), delay.High.Seconds())
	i, exact := slices.BinarySearch(numbers, now)
	if way < 0 || exact {
		i += way
	}
	switch {
	case i < 0 && len(words) > 0:
		return words[len(words)-1]
	case i < 0 || i == len(numbers):
		return value.Text
	}
	text := strconv.FormatFloat(numbers[i], 'f', -1, 64)
	switch {
	case delay.Mean > 0 && numbers[i] > 0:
		return "exp:" + text
	case delay.Low < delay.High && delay.Low.Seconds() < numbers[i]:
		return delay.Low.String() + ".." + text
	}
	return text
}

func (t *tuner) draw(m *Model, c canvas.Canvas) {
	const nameWidth, valueWidth = 11, 10
	theme, settings := m.theme, m.line.Sim().Settings()
	declared, width := settings.Declared(), 0
	for _, setting := range declared {
		width = max(width, canvas.Width(setting.Help))
	}
	inside := m.window(c, "Settings, from now on", nameWidth+valueWidth+width+4, len(declared)+2)
	table, foot := cutBottom(inside.Bounds(), min(2, inside.H/4))
	t.rows.draw(m, inside.Sub(table), len(declared), func(row canvas.Canvas, i int) {
		value, style := settings.Get(declared[i]), theme.Strong
		if value != m.line.Setup().Settings.Get(declared[i]) {
			style = theme.Warning.Bold()
		}
		row.Text(0, 0, declared[i].Name, theme.Text)
		row.Text(nameWidth, 0, canvas.Cut(value.Text, valueWidth-1), style)
		row.Text(nameWidth+valueWidth, 0, declared[i].Help, theme.Muted)
	}, func() {})
	if last := inside.Sub(foot).Row(foot.H - 1); t.err != nil {
		last.Text(2, 0, t.err.Error(), theme.Bad)
	} else if help := declared[t.chosen].Help; canvas.Width(help) > inside.W-nameWidth-valueWidth-4 {
		last.Text(2, 0, sentence(help), theme.Muted)
	} else {
		last.Text(2, 0, "Each change is an event: step back to undo it.", theme.Muted)
	}
}

func (*tuner) hints(*Model) []hint {
	return []hint{hintOf("move", Up, Down), hintOf("change", Less, More), hintOf("type a value", Accept), hintOf("close", Cancel)}
}
