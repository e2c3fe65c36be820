package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
)

func TestTheProgramComesOutWholeAndExecutable(t *testing.T) {
	entries := []entry{{"conclave", 0o755, []byte("program")}}
	check := func(name string, mode fs.FileMode, contents io.Reader) {
		t.Helper()
		if data, err := io.ReadAll(contents); name != "folder/conclave" || mode != 0o755 || string(data) != "program" {
			t.Errorf("got %s, %v, %q, %v", name, mode, data, err)
		}
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}

	packed, err := packTar("folder", entries)
	must(err)
	compressed, err := gzip.NewReader(bytes.NewReader(packed))
	must(err)
	tarred := tar.NewReader(compressed)
	header, err := tarred.Next()
	must(err)
	check(header.Name, header.FileInfo().Mode(), tarred)

	packed, err = packZip("folder", entries)
	must(err)
	zipped, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	must(err)
	file, err := zipped.File[0].Open()
	must(err)
	check(zipped.File[0].Name, zipped.File[0].Mode(), file)
}
