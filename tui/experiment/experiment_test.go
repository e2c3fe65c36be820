package experiment_test

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/sweep/paper"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/experiment"
)

func screen(m *experiment.Model, w, h int) string {
	c := canvas.New(w, h, themes.Dark)
	m.Draw(c)
	return c.Plain()
}

func finish(m *experiment.Model, cmd tea.Cmd) {
	for cmd != nil {
		cmd = m.Update(cmd())
	}
}

func expect(t *testing.T, shown string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in\n%s", want, shown)
		}
	}
}

func TestFillsInThenScrolls(t *testing.T) {
	found, _ := paper.Find("election-vs-n")
	short := *found
	short.Until, short.Seeds = "50000", 2
	m, cmd := experiment.Start(t.Context(), &short, algorithms.Catalogue())
	expect(t, screen(m, 80, 24), short.Title, "messages per election", "● bully:always-wait", "of 30 runs")
	finish(m, cmd)
	expect(t, screen(m, 80, 24), "Bully's time is flat in N: holds", "conclave paper election-vs-n", "more lines")
	m.Scroll(1000)
	if end := screen(m, 80, 24); m.Running() || !strings.Contains(end, "confidence") || strings.Contains(end, "more lines") {
		t.Errorf("at the end of the page:\n%s", end)
	}
}

func TestASmallScreenOpensOnTheLegend(t *testing.T) {
	found, _ := paper.Find("mutex-vs-n")
	m, cmd := experiment.Start(t.Context(), found, algorithms.Catalogue())
	defer finish(m, cmd)
	defer m.Stop()
	expect(t, screen(m, 80, 23), "● lamport")
}

func TestEveryExperimentStopsAndFitsAnySize(t *testing.T) {
	for _, e := range paper.All() {
		m, cmd := experiment.Start(t.Context(), e, algorithms.Catalogue())
		m.Stop()
		finish(m, cmd)
		for _, size := range [][2]int{{0, 0}, {1, 1}, {3, 40}, {200, 2}, {20, 8}} {
			screen(m, size[0], size[1])
		}
		expect(t, screen(m, 120, 36), e.Title, "Stopped after")
	}
}

func TestAnotherRunsNewsIsIgnored(t *testing.T) {
	old, oldNews := experiment.Start(t.Context(), paper.All()[0], algorithms.Catalogue())
	m, _ := experiment.Start(t.Context(), paper.All()[0], algorithms.Catalogue())
	old.Stop()
	m.Stop()
	if m.Update(oldNews()) != nil || !m.Running() {
		t.Error("the news of an earlier run was taken in")
	}
}

func TestWorkersPanicIsShown(t *testing.T) {
	var catalogue engine.Catalogue
	for _, a := range algorithms.Catalogue() {
		broken := *a
		broken.Patience = func(int) int { panic("out of patience") }
		catalogue = append(catalogue, &broken)
	}
	m, cmd := experiment.Start(t.Context(), paper.All()[0], catalogue)
	if finish(m, cmd); m.Err() == nil {
		t.Error("no error")
	}
	expect(t, screen(m, 80, 24), "out of patience")
}
