package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"conclave/engine/export"
	"conclave/engine/scenario"
)

func (m *Model) askToSave() {
	setup := m.line.Setup()
	m.askToWrite("save as ", ".yaml", func(w io.Writer) ([]string, error) {
		_, err := w.Write(scenario.Marshal(setup))
		return nil, err
	})
}

// formatList offers to export the branch: all of a short one, or else the events that lead up to the cursor.
func formatList(m *Model) *list {
	const most = 2000
	l, window, setup := &list{title: "Export the run", verb: "choose"}, export.Options{}, m.line.Setup()
	if steps, complete := m.line.Length(); !complete || steps > most {
		window.To = max(m.line.Position(), 1)
		window.From = max(window.To-most+1, 1)
		l.title = fmt.Sprintf("Export events %d to %d", window.From, window.To)
	}
	for _, format := range export.Formats {
		l.items = append(l.items, item{text: format.Help, note: format.Name, also: format.Name, choose: func() {
			m.askToWrite("export to ", format.Extension, func(w io.Writer) ([]string, error) {
				report, err := format.Write(context.Background(), w, setup, window)
				return report.Notes, err
			})
		}})
	}
	return l
}

// askToWrite asks for a file's name, offering one that is free, and asks again before it replaces a file.
func (m *Model) askToWrite(label, extension string, write func(io.Writer) (remarks []string, err error)) {
	stem := strings.ReplaceAll(m.algorithm().FullName(), ":", "-") + "-run"
	name := stem + extension
	for n := 2; m.options.Files.Exists(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	var p *prompt
	store := func(path string, overwrite bool) error {
		var remarks []string
		err := m.options.Files.Write(path, overwrite, func(w io.Writer) (err error) {
			remarks, err = write(w)
			return err
		})
		if err == nil {
			told := []string{"Saved " + path + "."}
			for _, remark := range remarks {
				told = append(told, sentence(remark))
			}
			m.tell(strings.Join(told, " "))
			m.close(p)
		}
		return err
	}
	p = newPrompt(label, name, func(m *Model, text string) error {
		path := strings.TrimSpace(text)
		if path == "" {
			return errors.New("type a name for the file")
		}
		err := store(path, false)
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		m.open(&list{title: path + " is already there", verb: "choose", items: []item{
			{text: "Keep it, and choose another name", choose: func() {}},
			{text: "Replace it", choose: func() { p.err = store(path, true) }},
		}})
		return fmt.Errorf("%s is already there", path)
	})
	m.open(p)
}
