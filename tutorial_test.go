package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// clone is a copy of the project's source, in which a test does what a student would.
type clone struct {
	*testing.T
	folder string
}

func newClone(t *testing.T) clone {
	c := clone{t, t.TempDir()}
	for _, name := range []string{"go.mod", "go.sum", "main.go", "keymap.go"} {
		c.write(name, readFile(t, name))
	}
	for _, name := range []string{"algorithms", "cli", "engine", "themes", "tui"} {
		if err := os.CopyFS(filepath.Join(c.folder, name), os.DirFS(name)); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func (c clone) write(name, text string) {
	if err := os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

// insert puts text before the last place where a file has an anchor.
func (c clone) insert(name, anchor, text string) {
	source := readFile(c.T, filepath.Join(c.folder, name))
	at := strings.LastIndex(source, anchor)
	if at < 0 {
		c.Fatalf("%s has no %q", name, anchor)
	}
	c.write(name, source[:at]+text+source[at:])
}

// follow builds the clone and plays a console block: each command must print the lines that stand under it.
func (c clone) follow(console string) {
	c.Helper()
	build := exec.Command("go", "build", "-buildvcs=false", "-o", "conclave.exe", ".")
	build.Dir = c.folder
	if out, err := build.CombinedOutput(); err != nil {
		c.Fatalf("%v\n%s", err, out)
	}
	var command, printed string
	for line := range strings.Lines(console) {
		line = strings.TrimSpace(line)
		if arguments, typed := strings.CutPrefix(line, "$ go run . "); typed {
			cmd := exec.Command(filepath.Join(c.folder, "conclave.exe"), shellWords(arguments)...)
			cmd.Dir = c.folder
			out, _ := cmd.CombinedOutput()
			command, printed = line, string(out)
		} else if !strings.Contains(printed, line) {
			c.Fatalf("%s does not print %q:\n%s", command, line, printed)
		}
	}
}

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

func shellWords(line string) []string {
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"'`)
	}
	return words
}

// fenced returns the blocks of one language in a Markdown text.
func fenced(text, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestTutorial(t *testing.T) {
	const file = "algorithms/permits.go"
	if _, err := os.Stat(file); err == nil || testing.Short() {
		t.Skip("the tutorial has been followed in this clone already, or the tests are to be short")
	}
	t.Parallel()
	page, c := readFile(t, "docs/your-own.md"), newClone(t)
	code, consoles := fenced(page, "go"), fenced(page, "console")

	c.write(file, code[0])
	c.insert("algorithms/catalogue.go", "\t}\n}", code[1])
	c.follow(consoles[0] + consoles[1])

	c.insert(file, "\t}\n}\n\nfunc (n *permitNode) tryToEnter", code[2])
	c.insert(file, "type permitNode", code[3])
	c.insert(file, "\t\tc.Enter()", "c.Rule(hasAll)\n")
	c.insert(file, "\tTimestamps:", "Rules: []*engine.Rule{hasAll},\n")
	c.follow(consoles[2] + consoles[3])

	c.insert(file, "type permitNode", "var calls engine.ID\n")
	c.insert(file, "\tc.SendAll(n.lacks", "calls++\nn.owes.Add(calls % 2)\n")
	c.insert(file, "\tn.lacks = c.Members()", "if len(c.Nodes()) == 4 { panic(\"four is too many\") }\n")
	c.follow(`$ go run . run permits --do "request 3"
		permits failed on node 3 (step 1, at time 0, on "request 3"): it is not deterministic
		$ go run . check permits
		it is not deterministic
		$ go run . run permits --nodes 4
		permits failed on node 1 (at its start): four is too many`)
}
