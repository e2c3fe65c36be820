package scenario_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"pgregory.net/rapid"

	"conclave/engine"
	"conclave/engine/scenario"
)

// checkSaving fails unless a setup's file gives the same run and the same file again.
func checkSaving(t rapid.TB, setup *engine.Setup) {
	saved := scenario.Marshal(setup)
	loaded, err := build(string(saved))
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, saved)
	}
	if again := scenario.Marshal(loaded.Setup); !bytes.Equal(again, saved) {
		t.Fatalf("saved as:\n%s\nand then as:\n%s", saved, again)
	}
	if was, is := story(setup, 150), story(loaded.Setup, 150); was != is {
		t.Fatalf("the run was:\n%s\nand is now:\n%s", was, is)
	}
}

// randomAction types an action as someone at the prompt might, by following its completions.
func randomAction(t *rapid.T, setup *engine.Setup) (engine.Action, error) {
	line := rapid.SampledFrom([]string{"", "", "", "at 7.25 ", "at 40 "}).Draw(t, "when")
	for range 5 {
		lines := scenario.Complete(line, setup)
		if len(lines) == 0 {
			break
		}
		if line = rapid.SampledFrom(lines).Draw(t, "line"); !strings.HasSuffix(line, ">") {
			line += " "
		}
	}
	if strings.Contains(line, "say") {
		line += rapid.String().Draw(t, "caption")
	} else if strings.Contains(line, "delay") && !strings.Contains(line, "set") {
		line += "1.5"
	}
	return scenario.ParseAction(line, setup)
}

func TestASavedRunReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, err := scenario.Named(rapid.SampledFrom(catalogue.Names()).Draw(t, "algorithm")).Build(catalogue, scenario.Overrides{
			Nodes: rapid.SampledFrom([]string{"", "2", "9,0,70,4"}).Draw(t, "nodes"),
			Set:   rapid.SliceOfN(rapid.SampledFrom([]string{"delay=0.5..2", "fifo=false", "loss=0.1", "mttf=30"}), 0, 2).Draw(t, "set"),
		})
		if err != nil {
			t.Fatal(err)
		}
		s.Title = scenario.Clean(rapid.String().Draw(t, "title"))
		sim := engine.NewSim(s.Setup)
		for range 12 {
			sim.Advance(rapid.IntRange(0, 6).Draw(t, "steps"))
			if a, err := randomAction(t, sim.Setup()); err == nil && sim.Insert(a) == nil {
				sim.Step()
			}
		}
		checkSaving(t, sim.Setup())
	})
}

func TestEveryKeyIsSaved(t *testing.T) {
	for _, text := range []string{
		"algorithm: raymond\nnodes: [7]\nseed: 0\nuntil: 0\nscript: []\n",
		"algorithm: raymond\nnodes: 3\nseed: 18446744073709551615\nleader: 3\ntree: {1: 2, 3: 2}\nscript: []\n",
		"algorithm: bully\nnodes: 3\nseed: 1\nleader: none\nscript: []\n",
		"title: \"true\"\nalgorithm: central\nnodes: 3\nseed: 1\nresources: {\"a: b\": 1, \"null\": 2, \"7\": 3}\nscript:\n  - \"request 1 a: b\"\n",
	} {
		if got := string(scenario.Marshal(mustBuild(t, text))); got != text {
			t.Errorf("got:\n%s\nwant:\n%s", got, text)
		}
	}
}

func TestOtherReadersUnderstandASavedFile(t *testing.T) {
	var file struct {
		Title  string
		Script []string
	}
	err := yaml.Unmarshal(scenario.Marshal(mustBuild(t, variants()["unquoted"])), &file)
	if err != nil || file.Title != "상호 배제: 예제 #1" || !slices.Contains(file.Script, "say Note: node #2 waits.") {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestSaveAsksBeforeOverwriting(t *testing.T) {
	path, setup := filepath.Join(t.TempDir(), "run.yaml"), mustBuild(t, clean)
	first, second, third := scenario.Save(path, setup, false), scenario.Save(path, setup, false), scenario.Save(path, setup, true)
	if saved, _ := os.ReadFile(path); first != nil || !errors.Is(second, fs.ErrExist) || third != nil || string(saved) != clean {
		t.Errorf("got %v, %v, %v and:\n%s", first, second, third, saved)
	}
}

func TestTheCommittedSchemaIsFresh(t *testing.T) {
	// An algorithm that a student adds is not in the committed copy, and need not be.
	committed, err := os.ReadFile("../../docs/scenario.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	known := slices.DeleteFunc(slices.Clone(catalogue), func(a *engine.Algorithm) bool {
		return !bytes.Contains(committed, []byte(`"`+a.FullName()+`"`))
	})
	fresh, err := scenario.Schema(known)
	if err != nil || !bytes.Equal(bytes.ReplaceAll(committed, []byte("\r"), nil), fresh) {
		t.Errorf("run: go run . schema > docs/scenario.schema.json (%v)", err)
	}
}
