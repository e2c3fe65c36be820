// Release builds Conclave's archives into dist/. Run it from the top of the repository:
//
//	go run ./cli/release [-version 1.2.0] [-out dist] [OS/ARCH...]
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"conclave/engine/files"
	"conclave/engine/suggest"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	version := flag.String("version", "", "the release's version (default: what git describes)")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if err := release(*version, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, out string, chosen []string) error {
	if version == "" {
		described, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return fmt.Errorf("give a -version: %w", err)
		}
		version = strings.TrimSpace(described)
	}
	if version = strings.TrimPrefix(version, "v"); !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return fmt.Errorf("a version is like 1.2.0, not %q", version)
	}
	if len(chosen) == 0 {
		chosen = platforms
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range chosen {
		i, err := suggest.Find("platform", platform, platforms)
		if err != nil {
			return err
		}
		name, archive, err := build(version, platforms[i])
		if err == nil {
			err = save(filepath.Join(out, name), archive)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return save(filepath.Join(out, "SHA256SUMS"), sums.Bytes())
}

// build returns one platform's archive and its name.
func build(version, platform string) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(platform, "/")
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}
	program, extension, pack := "conclave", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "conclave.exe", ".zip", packZip
	}
	contents, err := companions(os.DirFS("."))
	if err != nil {
		return "", nil, fmt.Errorf("run this from the top of the repository: %w", err)
	}
	binary, err := compile(env, version)
	if err != nil {
		return "", nil, err
	}
	notices, err := licences(env)
	if err != nil {
		return "", nil, err
	}
	name = fmt.Sprintf("conclave-%s-%s-%s", version, system, processor)
	archive, err = pack(name, append(contents, entry{program, 0o755, binary}, entry{"THIRD-PARTY.txt", 0o644, notices}))
	return name + extension, archive, err
}

func compile(env []string, version string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "conclave-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "conclave")
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags=-s -w -X conclave/cli.release="+version, "-o", path, "."); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// licences gathers the licence of every module in the binary, as those licences ask.
func licences(env []string) ([]byte, error) {
	list, err := output(env, "go", "list", "-deps", "-f",
		"{{if .Standard}}Go\t{{.Root}}{{else if not .Module.Main}}{{.Module.Path}}\t{{.Module.Dir}}{{end}}", ".")
	var notices []byte
	seen := map[string]bool{}
	for line := range strings.Lines(list) {
		module, folder, found := strings.Cut(strings.TrimSpace(line), "\t")
		if !found || seen[module] {
			continue
		}
		seen[module], notices = true, fmt.Appendf(notices, "==== %s\n\n", module)
		paths, _ := filepath.Glob(filepath.Join(folder, "L[Ii][Cc][Ee][Nn]*"))
		for _, path := range paths {
			text, readErr := os.ReadFile(path)
			notices, err = fmt.Appendf(notices, "%s\n", text), errors.Join(err, readErr)
		}
	}
	return notices, err
}

func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return string(text), nil
}

func save(path string, data []byte) error {
	err := files.Write(path, true, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err == nil {
		fmt.Println(path)
	}
	return err
}
