package tui

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"conclave/engine/files"
)

// Files is the screen's only way to the disk.
type Files interface {
	// Write makes a file whole or not at all. Without overwrite, one that is already there gives fs.ErrExist.
	Write(path string, overwrite bool, write func(io.Writer) error) error
	Exists(path string) bool
	Preferences() Preferences
	Remember(Preferences)
}

// Preferences is what is remembered from one start to the next.
type Preferences struct {
	Theme string  `json:"theme,omitempty"`
	Pace  float64 `json:"pace"`
}

func (m *Model) remember() {
	if m.options.Files != nil {
		m.options.Files.Remember(m.preferences)
	}
}

// Disk is the user's own files.
type Disk struct{}

// Write implements Files.
func (Disk) Write(path string, overwrite bool, write func(io.Writer) error) error {
	return files.Write(fromHome(path), overwrite, write)
}

// fromHome reads a leading ~ as a shell would, since none stands between the prompt and the disk.
func fromHome(path string) string {
	home, err := os.UserHomeDir()
	if rest, found := strings.CutPrefix(path, "~/"); found && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}

// Exists implements Files.
func (Disk) Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func preferencesPath() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "conclave", "preferences.json"), err
}

// Preferences implements Files. What cannot be read takes its default: a lecture must start regardless.
func (Disk) Preferences() (p Preferences) {
	if path, err := preferencesPath(); err == nil {
		data, _ := os.ReadFile(path)
		_ = json.Unmarshal(data, &p)
	}
	if !slices.Contains(paces(), p.Pace) {
		p.Pace = 1
	}
	return p
}

// Remember implements Files. Where nothing can be written, as on a lecture hall's machine, nothing is remembered.
func (Disk) Remember(p Preferences) {
	if path, err := preferencesPath(); err == nil && os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		_ = files.Write(path, true, func(w io.Writer) error { return json.NewEncoder(w).Encode(p) })
	}
}
