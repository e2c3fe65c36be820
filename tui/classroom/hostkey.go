package classroom

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	gossh "golang.org/x/crypto/ssh"

	"conclave/engine/files"
)

// HostKey returns the key in a file, which it makes if there is none.
func HostKey(path string) (gossh.Signer, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeKey(path); err != nil {
			return nil, fmt.Errorf("cannot make the host key %s: %w", path, files.Cause(err))
		}
	}
	key, err := readKey(path)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key %s: %w", path, files.Cause(err))
	}
	return key, nil
}

func makeKey(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(key, "conclave")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = errors.Join(pem.Encode(file, block), file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

func readKey(path string) (gossh.Signer, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows": // there the folder's access list decides
		return nil, errors.New(`other users have access to it: delete it to get a new one, or make it private with "chmod 600"`)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return gossh.ParsePrivateKey(data)
}
