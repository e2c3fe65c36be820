package cli

import (
	"runtime/debug"
	"strings"
)

// release is the version of a release archive, which the linker fills in.
var release string

// version returns the release, or else what the Go tool recorded of the checkout.
func version() string {
	if release != "" {
		return release
	}
	if info, known := debug.ReadBuildInfo(); known && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
