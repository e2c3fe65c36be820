package classroom

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

func TestCodeForgivesOnlyHowItIsTyped(t *testing.T) {
	for typed, right := range map[string]bool{
		"01AB-CD1Z": true, "o1ab cdlz": true, "OIABCD1Z": true, "": false, "01AB-CD1": false, "01AB-CD1ZZ": false, "01AB-CD1Y": false,
	} {
		if code("01ABCD1Z").matches(typed) != right {
			t.Errorf("%q: want %v", typed, right)
		}
	}
	if one, other := newCode(), newCode(); one == other || !one.matches(one.String()) {
		t.Errorf("drew %v and %v", one, other)
	}
}

func TestOnlyAnAddressReachesBeyondThisMachine(t *testing.T) {
	for given, want := range map[string]string{
		"": "127.0.0.1:2222", "4000": "127.0.0.1:4000", ":": "127.0.0.1:2222", ":4000": ":4000",
		"192.0.2.7": "192.0.2.7:2222", "hall.example:22": "hall.example:22", "::1": "[::1]:2222", "[::1]": "[::1]:2222",
	} {
		if got := complete(given); got != want {
			t.Errorf("%q is read as %q, not %q", given, got, want)
		}
	}
}

func TestCommandNamesAnAddressThatOthersCanReach(t *testing.T) {
	var interfaces []net.Addr
	for _, address := range []string{"127.0.0.1", "fe80::1", "2001:db8::7", "192.0.2.7"} {
		interfaces = append(interfaces, &net.IPNet{IP: net.ParseIP(address)})
	}
	got := commands(&net.TCPAddr{IP: net.IPv6unspecified, Port: 2222}, interfaces)
	if !slices.Equal(got, []string{"ssh -p 2222 192.0.2.7", "ssh -p 2222 2001:db8::7"}) {
		t.Errorf("the commands are %q", got)
	}
}

func TestHostKeyIsMadeOnceAndMustStayPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings", "host_key")
	if first, again := must(HostKey(path)), must(HostKey(path)); gossh.FingerprintSHA256(first.PublicKey()) != gossh.FingerprintSHA256(again.PublicKey()) {
		t.Error("the key changed")
	}
	_ = os.WriteFile(path, []byte("notes"), 0o600)
	if _, err := HostKey(path); err == nil || string(must(os.ReadFile(path))) != "notes" {
		t.Errorf("a file that is no key gave %v, or was replaced", err)
	}
	_ = os.Chmod(path, 0o644)
	if _, err := HostKey(path); runtime.GOOS != "windows" && (err == nil || !strings.Contains(err.Error(), "other users")) {
		t.Errorf("a readable key gave %v", err)
	}
}

// from is one end of a pipe, with an address.
type from struct {
	net.Conn
	host string
}

func (f from) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(f.host)} }

func TestACrowdPushesOutOnlyItsOwn(t *testing.T) {
	d := &door{limits: usualLimits, crowds: map[string]*crowd{}}
	pipe, _ := net.Pipe()
	_, alone := d.arrive(t.Context(), from{pipe, "192.0.2.1"})
	_, first := d.arrive(t.Context(), from{pipe, "192.0.2.2"})
	for range 2 * d.waiting {
		d.arrive(t.Context(), from{pipe, "192.0.2.2"})
	}
	if alone.Err() != nil || first.Err() == nil {
		t.Errorf("the lone caller has %v, and the crowd's first %v", alone.Err(), first.Err())
	}
}
