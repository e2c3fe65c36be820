package plot_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"
	"pgregory.net/rapid"

	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/plot"
)

func samples() []*plot.Plot {
	return []*plot.Plot{
		{Title: "messages", X: plot.Axis{Label: "nodes", Marks: []float64{3, 5, 10, 20}}, Series: []plot.Series{
			{Name: "steep", Points: []plot.Point{{X: 3, Y: 4}, {X: 5, Y: 12}, {X: 10, Y: 44, Violated: true}, {X: 20, Y: 130, Error: 25}}},
			{Name: "level", Ink: 1, Points: []plot.Point{{X: 3, Y: 4}, {X: 5, Y: 9}, {X: 10, Y: 19, Label: "here"}, {X: 20, Unbounded: true}}},
			{Name: "formula", Style: plot.Reference, Points: []plot.Point{{X: 3, Y: 60}, {X: 20, Y: 60}}},
		}},
		{Title: "time (s)", Bars: []plot.Bar{
			{Name: "slow", Value: 22.1}, {Name: "paper", Value: 22.7, Reference: true},
			{Name: "fast", Ink: 1, Value: 3.9}, {Name: "swamped", Unbounded: true, Note: "overloaded"},
		}},
	}
}

func TestLooks(t *testing.T) {
	for _, theme := range []*themes.Theme{themes.Dark, themes.ASCII} {
		t.Run(theme.Name, func(t *testing.T) {
			c := canvas.New(100, plot.Height(100, samples()...), theme)
			plot.Draw(c, samples()...)
			golden.RequireEqual(t, c.Plain()+"\n")
		})
	}
}

func TestALongTitleKeepsItsScale(t *testing.T) {
	p, c := samples()[0], canvas.New(24, 16, themes.Dark)
	p.Title, p.Y.Log = "messages per entry, light load", true
	if plot.Draw(c, p); !strings.Contains(c.Plain(), "… (log)") {
		t.Errorf("the scale is cut off:\n%s", c.Plain())
	}
}

func TestAnyValuesFitAnySize(t *testing.T) {
	value := rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(1e-6, 1e9))
	point := rapid.Custom(func(t *rapid.T) plot.Point {
		return plot.Point{X: value.Draw(t, "x"), Y: value.Draw(t, "y"), Error: value.Draw(t, "error"), Unbounded: rapid.Bool().Draw(t, "unbounded"), Label: "g"}
	})
	rapid.Check(t, func(t *rapid.T) {
		p := &plot.Plot{
			Title: "title", X: plot.Axis{Label: "x", Log: rapid.Bool().Draw(t, "log x")}, Y: plot.Axis{Log: rapid.Bool().Draw(t, "log y")},
			Series: []plot.Series{{Name: "line", Points: rapid.SliceOfN(point, 0, 6).Draw(t, "points")}},
		}
		bars := &plot.Plot{Bars: []plot.Bar{{Name: "bar", Value: value.Draw(t, "bar")}}}
		w, h := rapid.IntRange(0, 90).Draw(t, "w"), rapid.IntRange(0, 30).Draw(t, "h")
		c := canvas.New(w, h, themes.ASCII)
		plot.Draw(c, p, bars)
		if i := strings.IndexFunc(c.Plain(), func(r rune) bool { return r > '~' }); i >= 0 {
			t.Fatalf("not ASCII:\n%s", c.Plain())
		}
		var svg bytes.Buffer
		if err := plot.WriteSVG(&svg, "title", "", p, bars); err != nil || strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "Inf") {
			t.Fatalf("%v:\n%s", err, &svg)
		}
	})
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const name = `<script>&"x"</script>`
	plots := samples()
	plots[0].Series[0].Name, plots[1].Bars[0].Name = name, name
	var svg bytes.Buffer
	if err := plot.WriteSVG(&svg, name, "a bell \a and a stray \xff", plots...); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, is := token.(xml.CharData); is {
			texts = append(texts, string(text))
		}
	}
	if times := len(slices.DeleteFunc(texts, func(s string) bool { return s != name })); times != 4 {
		t.Errorf("the name reads back %d times, want 4: the picture's title, the heading, the legend and the bar", times)
	}
}

func TestNumber(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 4: "4.00", 9.9999: "10.0", 22.6992: "22.7", 17012.4: "17012", 0.01234: "0.0123"} {
		if got := plot.Number(value); got != want {
			t.Errorf("Number(%v) = %s, want %s", value, got, want)
		}
	}
}
