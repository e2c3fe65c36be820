package scenario_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"conclave/engine"
	"conclave/engine/scenario"
)

const clean = `title: "상호 배제: 예제 #1"
algorithm: maekawa:no-inquire
nodes: [3, 1, 2]
seed: 7
until: 50
set: {delay: exp:2, hold: 2.5}
clocks: {1: 40}
quorums:
  3: [1, 3]
  1: [1]
  2: [1, 2]
resources: {printer: 1}
script:
  - request 1 printer
  - at 1.5 delay 1->2 3
  - "say Note: node #2 waits."
`

func variants() map[string]string {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(swap("\n", "\r\n"))
		return text
	}
	return map[string]string{
		"clean":            clean,
		"CRLF":             swap("\n", "\r\n"),
		"CR":               swap("\n", "\r"),
		"BOM":              "\ufeff" + clean,
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"tabs":             swap("\n  ", "\n\t", "seed: ", "seed:\t"),
		"blank lines":      "\n" + swap("\n", "  \n\n"),
		"indented":         "  " + swap("\n", "\n  "),
		"letter case":      swap("algorithm: maekawa", "ALGORITHM: Maekawa", "script", "Script", "hold", "Hold", "request 1 printer", "Request 1 PRINTER"),
		"no spaces":        swap("seed: ", "seed:", "hold: ", "hold:", "1: 40", "1:40", "3: [", "3:[", "- request", "-request"),
		"spaced colons":    swap("seed:", "seed :", "maekawa:", "maekawa: "),
		"unquoted":         swap(`"`, ""),
		"curly quotes":     swap(`"say`, "“say", `waits."`, "waits.”", `"상`, "“상", `#1"`, "#1”"),
		"single quotes":    swap(`"`, "'"),
		"comments":         "# A scenario\n---\n" + swap(`"`, "", "\n", "   # why: because\n# more\n") + "...\n",
		"arrow":            swap("1->2", "1 → 2"),
		"no-break spaces":  swap(" ", "\u00a0"),
		"flush list":       swap("  - ", "- "),
		"ragged list":      swap("  - at", "    - at"),
		"word processor":   swap("  - ", "  – "),
		"continued":        swap(`"say Note: node #2 waits."`, "say Note:\n    node #2 waits."),
		"folded":           swap(`"say Note: node #2 waits."`, ">\n    say Note:\n    node #2 waits."),
		"bare lists":       swap("[3, 1, 2]", "3, 1, 2", "[1, 3]", "1 3", "[1]", "1"),
		"block list":       swap("[3, 1, 2]", "\n  - 3\n  - 1\n  - 2"),
		"block table":      swap("{delay: exp:2, hold: 2.5}", "\n  delay: exp:2\n  hold: 2.5"),
		"quoted numbers":   swap("seed: 7", `seed: "7"`, "{1: 40}", `{"1": '40'}`),
		"alias":            swap("[3, 1, 2]", "[3, &one 1, 2]", "printer: 1", "printer: *one "),
		"Markdown fence":   "```yaml\n" + clean + "```\n",
		"full width":       swap("maekawa", "ｍａｅｋａｗａ", "seed: 7", "seed： ７"),
		"no final newline": strings.TrimSpace(clean),
		"JSON": `{"title": "상호 배제: 예제 #1", "algorithm": "maekawa:no-inquire", "nodes": [3,1,2], "seed": 7, "until": 50,
			"set": {"delay": "exp:2", "hold": 2.5}, "clocks": {"1": 40}, "quorums": {"1": [1], "2": [1,2], "3": [3,1]},
			"resources": {"printer": 1}, "script": ["request 1 printer", "at 1.5 delay 1->2 3", "say Note: node #2 waits."]}`,
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range variants() {
		t.Run(name, func(t *testing.T) {
			if got := string(scenario.Marshal(mustBuild(t, text))); got != clean {
				t.Errorf("read as:\n%s", got)
			}
		})
	}
}

func TestACaptionCutByACommentIsPointedOut(t *testing.T) {
	s, err := build("algorithm: ring\nscript:\n- say the # of laps\n- say Done. # a comment\n")
	if err != nil || len(s.Notes) != 1 || !strings.HasPrefix(s.Notes[0], `s.yaml:3: "# of laps" is read as a comment`) {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestANullLeaderIsNoneAndAnEmptyOneTheDefault(t *testing.T) {
	for text, want := range map[string]engine.ID{"null": engine.Nobody, "~": engine.Nobody, "None": engine.Nobody, "": 3} {
		if got := mustBuild(t, "algorithm: bully\nleader: "+text+"\nnodes: 3").Leader; got != want {
			t.Errorf("%q gave %v, want %v", text, got, want)
		}
	}
}

func TestAKeyOfAnotherAlgorithmIsPointedOutAndChangesNothing(t *testing.T) {
	const own = "algorithm: ricart-agrawala\nnodes: 2\nseed: 1\n"
	s, err := build(own + "quorums: {1: [1, 2], 2: [2]}\nleader: 2\ntree: {2: 1}\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := string(scenario.Marshal(s.Setup)); got != own+"script: []\n" {
		t.Errorf("read as:\n%s", got)
	}
	if len(s.Notes) != 3 || s.Notes[1] != "s.yaml:5: ricart-agrawala has no leader, so this key changes nothing" {
		t.Errorf("the notes are %q", s.Notes)
	}
}

func TestBadFiles(t *testing.T) {
	const lamport, maekawa, raymond = "algorithm: lamport\n", "algorithm: maekawa\nnodes: 2\n", "algorithm: raymond\nnodes: 3\n"
	for text, want := range map[string]string{
		"":                                           "s.yaml: this is empty",
		"# nothing\n":                                "this is empty",
		"- request 1\n":                              "s.yaml:1: a scenario is lines of",
		"nodes: 3\n":                                 "s.yaml:1: no algorithm is named",
		"\nalgorithm: lamprot\n":                     `s.yaml:2: unknown algorithm "lamprot": did you mean "lamport"?`,
		lamport + "nodse: 3\n":                       `s.yaml:2: unknown key "nodse": did you mean "nodes"?`,
		lamport + "hold: 3\n":                        `s.yaml:2: unknown key "hold": hold is a setting`,
		lamport + "\"\\e[2J\": 3\n":                  `s.yaml:2: unknown key "\x1b[2J"`,
		lamport + "nodes: 3\nNodes: 4\n":             "s.yaml:3: nodes is given twice: the first is on line 2",
		lamport + "nodes 3\nseed: 1\n":               "s.yaml:2: this is not valid YAML",
		lamport + "nodes: [1, 2\n":                   "s.yaml:2: this is not valid YAML",
		lamport + "title: \"open\n":                  "s.yaml:2: this is not valid YAML",
		lamport + "---\n" + lamport:                  "s.yaml:3: a second document",
		lamport + "title: caf\xe9\n":                 "s.yaml:2: this is not UTF-8 text",
		"a\x00l\x00":                                 "s.yaml:1: this is not UTF-8 text",
		lamport + "nodes: 2.7\n":                     `s.yaml:2: the number of nodes is a whole number from 1 to 1024, not "2.7"`,
		lamport + "nodes: 0\n":                       "from 1 to 1024",
		lamport + "nodes: 1025\n":                    "from 1 to 1024",
		lamport + "nodes: 1,024\n":                   `"1,024" could be one number or two ids`,
		lamport + "nodes: []\n":                      "from 1 to 1024 nodes",
		lamport + "nodes: [1, 2, 1]\n":               "s.yaml:2: node 1 is listed twice",
		lamport + "nodes: [1, -2]\n":                 "from 0 to 65535",
		lamport + "nodes: [1, [2]]\n":                "takes a single value",
		lamport + "nodes: *n\n":                      "s.yaml:2: the alias *n has no anchor",
		lamport + "seed: -1\n":                       "s.yaml:2: the seed is a whole number",
		lamport + "until: 1,5\n":                     "s.yaml:2: the end time is in seconds: \"1,5\" has a comma",
		lamport + "set: {hold: 1,5}\n":               `s.yaml:2: "1,5" has a comma`,
		lamport + "set: {hold:1,5}\n":                `s.yaml:2: "1,5" has a comma`,
		lamport + "set:\n  hold: 1\n  hodl: 2\n":     `s.yaml:4: lamport: unknown setting "hodl": did you mean "hold"?`,
		lamport + "set: {hold: 1, Hold: 2}\n":        "Hold is set twice",
		lamport + "set: {hold: }\n":                  `"hold" has no value`,
		lamport + "set: {t2: 5}\n":                   `lamport has no setting "t2", which is for algorithms such as bully`,
		lamport + "set: {nodes: 5}\n":                "nodes is no setting: it has a key of its own",
		lamport + "set: [hold]\n":                    "set is a table",
		lamport + "clocks: {4: 1}\n":                 "s.yaml:2: clocks: there is no node 4",
		lamport + "clocks: {1: 1.5}\n":               "a clock is a whole number",
		lamport + "resources: {a: 4}\n":              "the home of a: there is no node 4",
		lamport + "resources: {a: 1, A: 2}\n":        `the resource "A" is given twice`,
		lamport + "resources: {atomic: 1}\n":         "a word of the request action",
		lamport + "script: request 1\n":              "s.yaml:2: script is a list",
		lamport + "script:\n  request 1\n":           "s.yaml:3: script is a list",
		lamport + "script:\n- heal\nkill 1\n":        `s.yaml:4: `,
		lamport + "script:\n- heal\n  kill 1\n":      `s.yaml:4: this action needs "- " before it`,
		lamport + "script:\n- say x\n  kill 1\n":     `s.yaml:4: this action needs "- " before it`,
		lamport + "title: A\n  nodes: 5\n":           "s.yaml:3: the key nodes is indented too far",
		lamport + "script:\n- {say: x}\n":            "s.yaml:3: an action is one line of text",
		lamport + "script:\n\n- kill 4\n":            "s.yaml:4: there is no node 4",
		lamport + "script:\n- loop\n- 'loop'\n":      "s.yaml:4: a script has only one loop",
		lamport + "script: [at 2 heal, at 1 heal]":   "s.yaml:2: time goes back",
		maekawa + "quorums: {1: [1, 2]}\n":           "s.yaml:3: quorums: each of the 2 nodes needs one, and there is none for 2",
		maekawa + "quorums:\n 1: [1]\n 2: [3]\n":     "s.yaml:5: the quorum of 2: there is no node 3",
		maekawa + "quorums: {1: [], 2: [2]}\n":       "from 1 to 1024 nodes",
		maekawa + "quorums: {1: [1], 01: [2]}\n":     "node 1 is given twice",
		raymond + "tree: {2: 1}\n":                   "s.yaml:3: tree: 1 and 3 have no parent",
		raymond + "tree: {2: 3, 3: 2}\n":             "circle: 3 -> 2 -> 3",
		raymond + "tree: {2: 2}\n":                   "circle: 2 -> 2",
		raymond + "leader: 4\n":                      "there is no node 4",
		"algorithm: bully\nscript: [kill 6, join 6]": "there is no node 6",
	} {
		_, err := build(text)
		wantError(t, err, want)
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{strings.Repeat(" ", scenario.MaxFileSize), "at most 32 MiB"},
		{"nodes: " + strings.Repeat("[", 1000), "nest more than 16 deep"},
		{"nodes:\n" + strings.Repeat("- ", 1000), "nest more than 16 deep"},
		{"nodes: [&a 1" + strings.Repeat(", *a ", 3000) + "]", "anchors, aliases and tags"},
		{"nodes: [" + strings.Repeat("1,", 600_000) + "]", "punctuation marks"},
		{strings.Repeat("a: 1\n", 5000), "at most 4096 keys"},
		{"title: " + strings.Repeat("가", scenario.MaxText+1), "the limit is 2000"},
		{"script:\n" + strings.Repeat("- heal\n", scenario.MaxActions+1), "s.yaml:500003: a script has at most 500000 actions"},
	} {
		_, err := build("algorithm: ring\n" + c.text)
		wantError(t, err, c.want)
	}
}

func TestFlagsOverrideTheFile(t *testing.T) {
	source := scenario.FromBytes("s.yaml", []byte("algorithm: bully\nnodes: 3\nseed: 2\nset: {t2: 9, t3: 8}\nscript: [kill 3]"))
	s, err := source.Build(catalogue, scenario.Overrides{Nodes: "4", Seed: "5", Until: "6", Set: []string{"t2=7"}, Do: []string{"elect 4"}})
	const want = "algorithm: bully\nnodes: 4\nseed: 5\nuntil: 6\nset: {t2: 7, t3: 8}\nscript:\n  - kill 3\n  - elect 4\n"
	if err != nil || string(scenario.Marshal(s.Setup)) != want {
		t.Errorf("got %v, %v", s, err)
	}
	if again, _ := source.Build(catalogue, scenario.Overrides{}); len(again.Nodes) != 3 || len(again.Script) != 1 {
		t.Error("one build changed the next")
	}
	_, err = source.Build(catalogue, scenario.Overrides{Nodes: "2"})
	wantError(t, err, "s.yaml:5: there is no node 3")
	_, err = source.Build(catalogue, scenario.Overrides{Set: []string{"t2"}})
	wantError(t, err, "--set t2: write --set NAME=VALUE")
}

func TestWhenTheDemonstrationPlays(t *testing.T) {
	demonstrated := *catalogue[0]
	demonstrated.Demo = func(*engine.Setup) engine.Demo {
		return engine.Demo{Set: map[string]string{"hold": "3"}, Script: []string{"request 1", "at 2 say Hello", "request 2", "at 4 set delay 5"}}
	}
	const whole, silent = "3 [request 1 at 2 say Hello request 2 at 4 set delay 5]", "[request 1 at 2 request 2 at 4 set delay 5]"
	for _, c := range []struct {
		flags scenario.Overrides
		want  string
	}{
		{scenario.Overrides{}, whole},
		{scenario.Overrides{Set: []string{"hold=3"}, Seed: "9"}, whole},
		{scenario.Overrides{Set: []string{"hold=1"}}, "1 " + silent},
		{scenario.Overrides{Set: []string{"loss=0.5"}}, "3 " + silent},
		{scenario.Overrides{Set: []string{"delay=1"}}, "3 [request 1 at 2 request 2]"},
		{scenario.Overrides{Blank: true}, "1 []"},
		{scenario.Overrides{Set: []string{"think=5"}}, "1 []"},
		{scenario.Overrides{Do: []string{"kill 1"}}, "1 [kill 1]"},
	} {
		s, err := scenario.Named(demonstrated.Name).Build(engine.Catalogue{&demonstrated}, c.flags)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(s.Settings.Get(engine.HoldSetting), " ", s.Script); got != c.want {
			t.Errorf("%+v gave %s, want %s", c.flags, got, c.want)
		}
	}
}

func TestANameWinsOverAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if os.Mkdir("bully", 0o777) != nil || os.WriteFile("ring", nil, 0o666) != nil || os.WriteFile("mine", []byte("algorithm: central"), 0o666) != nil {
		t.Fatal("cannot make the files")
	}
	for target, want := range map[string]string{"bully": "bully", "ring": "ring", "mine": "central", "-": "raymond"} {
		source, err := scenario.Open(target, strings.NewReader("algorithm: raymond"))
		if err != nil {
			t.Fatal(err)
		}
		if s, err := source.Build(catalogue, scenario.Overrides{}); err != nil || s.Algorithm.Name != want {
			t.Errorf("%s gave %v, %v", target, s, err)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, text := range variants() {
		f.Add([]byte(text))
	}
	f.Add([]byte("algorithm: raymond\nnodes: 3\ntree: {1: 2, 3: 2}\nleader: 3\nscript: [request 1, step 2, loop]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := build(string(data))
		if err != nil {
			if hasControl(err.Error()) || !strings.HasPrefix(err.Error(), "s.yaml") {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		if hasControl(s.Title) || slices.ContainsFunc(s.Resources, func(r engine.Resource) bool { return hasControl(r.Name) }) {
			t.Fatal("a control character got through")
		}
		if len(s.Nodes) < 50 {
			checkSaving(t, s.Setup)
		}
	})
}

func BenchmarkLongScript(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		text := "algorithm: lamport\nscript:\n" + strings.Repeat("  - at 12.5 step 3\n  - deliver 1->2 REPLY\n", lines/2)
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				mustBuild(b, text)
			}
		})
	}
}
