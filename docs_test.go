//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
)

func manualPages(t *testing.T) []string {
	pages := []string{"README.md", "CHANGELOG.md"}
	for _, pattern := range []string{"docs/*.md", "docs/*/*.md"} {
		found, err := filepath.Glob(pattern)
		if err != nil || len(found) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		pages = append(pages, found...)
	}
	return pages
}

// TestTheManualsCommandsWork runs the lines of each page's sh blocks in order, in a folder that holds the examples.
func TestTheManualsCommandsWork(t *testing.T) {
	for _, page := range manualPages(t) {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("examples")); err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(strings.Join(fenced(readFile(t, page), "sh"), "")) {
				line, _, _ = strings.Cut(strings.TrimSpace(line), "  #")
				words := shellWords(strings.Replace(line, "go run .", "conclave", 1))
				if len(words) == 0 || words[0] != "conclave" {
					t.Fatalf("%q is not a command of the program", line)
				}
				t.Log(line)
				tryCommand(t, program(t, folder, words[1:]...))
			}
		})
	}
}

var printingCommands = []string{"run", "check", "sweep", "paper", "export", "quorums", "list", "schema", "completion", "--version", "--help"}

func tryCommand(t *testing.T, cmd *exec.Cmd) {
	if len(cmd.Args) == 1 || !slices.Contains(printingCommands, cmd.Args[1]) {
		if slices.Contains(cmd.Args, "serve") {
			cmd.Args = append(cmd.Args, "--listen", "127.0.0.1:0") // the last wins: tests stay on this machine
		}
		s := onTerminal(t, cmd)
		s.until("the first frame", func(e *vt.Emulator) bool { return e.IsAltScreen() && strings.TrimSpace(e.String()) != "" })
		s.ends("\x03", 0)
		return
	}
	var complaints strings.Builder
	cmd.Stderr = &complaints
	err := cmd.Run()
	if status := cmd.ProcessState.ExitCode(); status != 0 && status != 1 || strings.Contains(complaints.String(), "changed nothing") {
		t.Errorf("%v: %v\n%s", cmd.Args[1:], err, &complaints)
	}
}

var (
	link     = regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInURL = regexp.MustCompile(`[^\pL\pN -]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manualPages(t)
	linked := map[string]bool{"README.md": true}
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			linked[target] = linked[target] || target != page
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if match[2] != "" && !slices.Contains(anchors(readFile(t, target)), match[2]) {
				t.Errorf("%s: %s has no %s", page, target, match[2])
			}
		}
	}
	for _, page := range pages {
		if !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}

func anchors(text string) (found []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		found = append(found, "#"+strings.ReplaceAll(notInURL.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return found
}
