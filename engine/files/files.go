// Package files writes files so that a reader finds the whole of the old one or the whole of the new one.
package files

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Write creates the file at path from what write produces. If anything fails, nothing has changed. Without overwrite,
// a file that is already there, and not empty, gives an error that is fs.ErrExist.
func Write(path string, overwrite bool, write func(io.Writer) error) error {
	if err := place(path, overwrite, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, Cause(err))
	}
	return nil
}

// Taken reports whether Write would need overwrite for a path, so that a command can refuse before its work.
func Taken(path string) bool {
	info, err := os.Stat(path)
	return err == nil && holdsData(info)
}

// holdsData is false for a device, a pipe, and the empty file that mktemp makes.
func holdsData(info fs.FileInfo) bool { return info.Mode().IsRegular() && info.Size() > 0 }

// Cause returns a file system's error without the operation and the path, which the caller can say better.
func Cause(err error) error {
	if onPath, is := errors.AsType[*fs.PathError](err); is {
		return onPath.Err
	}
	if onLink, is := errors.AsType[*os.LinkError](err); is {
		return onLink.Err
	}
	return err
}

func place(path string, overwrite bool, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, nil, overwrite, write)
	case err != nil:
		return err
	case old.IsDir():
		return syscall.EISDIR
	case !old.Mode().IsRegular():
		// A pipe or a device has no contents to lose, and must not be replaced by a file.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		return fill(file, write)
	case !overwrite && holdsData(old):
		return fs.ErrExist
	case old.Mode().Perm()&0o200 == 0:
		return fs.ErrPermission
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, old, true, write)
}

// replace writes a draft beside path, and gives it that name once it is whole.
func replace(path string, old fs.FileInfo, overwrite bool, write func(io.Writer) error) error {
	name := filepath.Join(filepath.Dir(path), ".conclave-"+rand.Text())
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	defer draft.Close()
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := fill(draft, write); err != nil {
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if !overwrite {
		// A link fails if the name was taken meanwhile. Memory sticks have no links, and make do with renaming.
		if err := os.Link(name, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return os.Rename(name, path)
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}
