package export_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/export"
	"conclave/engine/scenario"
)

var catalogue = algorithms.Catalogue()

func build(t testing.TB, source scenario.Source, o scenario.Overrides) *engine.Setup {
	t.Helper()
	s, err := source.Build(catalogue, o)
	if err != nil {
		t.Fatal(err)
	}
	return s.Setup
}

func write(t testing.TB, name string, setup *engine.Setup, o export.Options) string {
	t.Helper()
	var out strings.Builder
	format, _ := export.Find(name)
	if _, err := format.Write(t.Context(), &out, setup, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// stormy returns a run with crashes, losses, repeats, pauses, a partition and, in an election, a newcomer.
func stormy(t testing.TB, a *engine.Algorithm) *engine.Setup {
	o := scenario.Overrides{
		Nodes: "4", Until: "90", Set: []string{"delay=0.5..2", "loss=0.1", "mttf=50", "mttr=5", "think=4"},
		Do: []string{"request 1", "duplicate 1->2", "pause 2", "at 6 resume 2", "partition 1 | 2", "at 12 heal"},
	}
	if a.Family() == engine.Election {
		o.Set[4], o.Do = "poll=9", slices.Concat([]string{"elect 1"}, o.Do[1:], []string{"join 0"})
	}
	return build(t, scenario.Named(a.FullName()), o)
}

func TestEveryFormatKeepsItsReadersRules(t *testing.T) {
	checks := map[string]func(*testing.T, string){"shiviz": checkShiViz, "mermaid": checkMermaid, "jsonl": checkJSONL, "svg": checkSVG}
	for _, a := range catalogue {
		for _, name := range export.Names() {
			t.Run(a.FullName()+"/"+name, func(t *testing.T) {
				checks[name](t, write(t, name, stormy(t, a), export.Options{}))
				checks[name](t, write(t, name, stormy(t, a), export.Options{From: 12, To: 40}))
				checks[name](t, write(t, name, build(t, scenario.Named(a.FullName()), scenario.Overrides{}), export.Options{}))
				checks[name](t, write(t, name, build(t, scenario.Named(a.FullName()), scenario.Overrides{Blank: true}), export.Options{}))
			})
		}
	}
}

// checkShiViz applies ShiViz's rules: each host counts from 1, and a clock grows only by one earlier event's.
func checkShiViz(t *testing.T, log string) {
	lines := strings.Split(strings.TrimSuffix(log, "\n"), "\n")
	pattern, clocks := regexp.MustCompile("^"+lines[0]+"$"), map[string][]map[string]int{}
	if lines[1] != "" {
		t.Fatal("line 2 is not empty")
	}
	for _, line := range lines[2:] {
		parts := pattern.FindStringSubmatch(line)
		var clock map[string]int
		if parts == nil || json.Unmarshal([]byte(parts[2]), &clock) != nil {
			t.Fatalf("no event: %s", line)
		}
		host, own := parts[1], map[string]int{}
		if n := len(clocks[host]); n > 0 {
			own = maps.Clone(clocks[host][n-1])
		}
		own[host]++
		explained := maps.Equal(own, clock)
		for other, count := range clock {
			if other != host && count > 0 && count <= len(clocks[other]) && strings.HasPrefix(parts[3], "receives") {
				merged := maps.Clone(own)
				for name, n := range clocks[other][count-1] {
					merged[name] = max(merged[name], n)
				}
				explained = explained || maps.Equal(merged, clock)
			}
		}
		if !explained {
			t.Fatalf("ShiViz would refuse: %s", line)
		}
		clocks[host] = append(clocks[host], clock)
	}
}

var mermaidLine = regexp.MustCompile(`^    (participant n\d+ as Node \d+|(de)?activate n\d+|` +
	`(title|Note over n\d+(,n\d+)?:|n\d+(->>|-->>|--x|--\))n\d+:) ([^#;:<>&%$"` + "`" + `]|#\d+;|<br/>)+)$`)

func checkMermaid(t *testing.T, diagram string) {
	bars := map[string]int{}
	for _, line := range strings.Split(strings.TrimSpace(diagram), "\n")[1:] {
		words := strings.Fields(line)
		bars[words[1]] += map[string]int{"activate": 1, "deactivate": -1}[words[0]]
		if !mermaidLine.MatchString(line) || bars[words[1]] < 0 {
			t.Fatalf("Mermaid would refuse: %s", line)
		}
	}
}

func checkJSONL(t *testing.T, log string) {
	last := 0
	for line := range strings.Lines(log) {
		var record struct{ Step int }
		if err := json.Unmarshal([]byte(line), &record); err != nil || last > 0 && record.Step != last+1 {
			t.Fatalf("after step %d: %s (%v)", last, line, err)
		}
		last = record.Step
	}
}

func checkSVG(t *testing.T, svg string) {
	if svgText(t, svg) == "" || strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") || strings.Contains(svg, "%!") {
		t.Fatalf("a number is amiss in:\n%s", svg)
	}
}

// svgText returns a picture's text, after checking that it is XML with no element but those of a drawing.
func svgText(t *testing.T, svg string) (text string) {
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "g", "rect", "line", "circle", "polygon", "text"}, token.Name.Local) {
				t.Fatalf("there is an element %s", token.Name.Local)
			}
		case xml.CharData:
			text += strings.TrimSpace(string(token))
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = `<b>&lt; {"n1":9} #59; %%{a}%% $$x$$ 한`
	setup := build(t, scenario.FromBytes("s.yaml", fmt.Appendf(nil,
		"title: %q\nalgorithm: central\nresources: {%[1]q: 1}\nscript: [%q, %q]", text, "say "+text, "request 1 "+text)), scenario.Overrides{})
	checkMermaid(t, write(t, "mermaid", setup, export.Options{}))
	checkShiViz(t, write(t, "shiviz", setup, export.Options{}))
	if got := svgText(t, write(t, "svg", setup, export.Options{})); strings.Count(got, text) < 4 {
		t.Errorf("the picture says: %s", got)
	}
	var first struct{ Caption string }
	if err := json.NewDecoder(strings.NewReader(write(t, "jsonl", setup, export.Options{}))).Decode(&first); err != nil || first.Caption != text {
		t.Errorf("the caption is %q (%v)", first.Caption, err)
	}
}

func TestEveryMessageHasAnArrow(t *testing.T) {
	setup := build(t, scenario.Named("lamport"), scenario.Overrides{Do: []string{"request 1", "request 2"}})
	const messages, inLegend = 12, 3
	if got := strings.Count(write(t, "svg", setup, export.Options{}), "<polygon"); got != messages+inLegend {
		t.Errorf("the picture has %d arrowheads", got)
	}
	if got := strings.Count(write(t, "mermaid", setup, export.Options{}), "->>"); got != messages {
		t.Errorf("the sequence diagram has %d arrows", got)
	}
}

func TestALongRunStopsWhereMermaidDoes(t *testing.T) {
	setup := build(t, scenario.Named("lamport"), scenario.Overrides{Set: []string{"think=1"}})
	if got := write(t, "mermaid", setup, export.Options{}); len(got) > 50_000 || !strings.Contains(got, "The run goes on after step") {
		t.Errorf("got %d characters, ending in %s", len(got), got[len(got)-200:])
	}
	if got := write(t, "mermaid", setup, export.Options{To: 2000}); len(got) < 50_000 {
		t.Errorf("2000 steps were asked for, and gave %d characters", len(got))
	}
}

func TestAnExportCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range export.Formats {
		if _, err := format.Write(ctx, io.Discard, stormy(t, catalogue[0]), export.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", format.Name, err)
		}
	}
}

func BenchmarkExport(b *testing.B) {
	setup := build(b, scenario.Named("maekawa"), scenario.Overrides{Set: []string{"think=10"}})
	for _, name := range export.Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				write(b, name, setup, export.Options{To: 5000})
			}
		})
	}
}
