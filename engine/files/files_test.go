package files_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"conclave/engine/files"
)

func writing(text string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, then)
	}
}

// wantOnly fails unless the file holds some text and has nothing beside it.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(entries) != 1 {
		t.Errorf("got %.20q among %v, want %q alone", got, entries, want)
	}
}

func TestWholeOrNothing(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "out"), errors.New("the disk is full")
	for _, step := range []struct {
		text          string
		overwrite     bool
		fails, result error
		want          string
	}{
		{"first", false, nil, nil, "first"},
		{"second", false, nil, fs.ErrExist, "first"},
		{strings.Repeat("half", 1<<16), true, full, full, "first"},
		{"third", true, nil, nil, "third"},
	} {
		if err := files.Write(path, step.overwrite, writing(step.text, step.fails)); !errors.Is(err, step.result) {
			t.Errorf("got %v, want %v", err, step.result)
		}
		wantOnly(t, path, step.want)
	}
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	err := files.Write(path, false, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o666) })
	if !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "theirs")
}

func TestOverwritingKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	path, link := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, link), files.Write(link, true, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions are now %v", info.Mode())
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "missing", "out")} {
		err := files.Write(path, true, writing("text", nil))
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".conclave-") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnEmptyFileHasNothingToLose(t *testing.T) {
	path := filepath.Join(t.TempDir(), "made-by-mktemp")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wasTaken := files.Taken(path)
	err := files.Write(path, false, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	})
	if data, _ := os.ReadFile(path); err != nil || string(data) != "new" || wasTaken || !files.Taken(path) {
		t.Errorf("the file holds %q after %v, and was taken before: %v", data, err, wasTaken)
	}
}
