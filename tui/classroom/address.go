package classroom

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
)

const (
	loopback  = "127.0.0.1"
	usualPort = "2222"

	// Everywhere is the address that lets in whoever can reach the machine and has the code.
	Everywhere = ":" + usualPort
)

// Listen opens HOST:PORT, HOST, PORT or :PORT. Only a host, or the colon before a port, reaches beyond this machine.
func Listen(address string) (net.Listener, error) {
	address = complete(address)
	listener, err := net.Listen("tcp", address)
	if failure, is := errors.AsType[*net.OpError](err); is {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	return listener, nil
}

func complete(address string) string {
	if _, err := strconv.Atoi(address); err == nil {
		return net.JoinHostPort(loopback, address)
	}
	if host, port, err := net.SplitHostPort(address); err == nil && port != "" {
		return address
	} else if err == nil {
		address = host
	}
	return net.JoinHostPort(cmp.Or(strings.Trim(address, "[]"), loopback), usualPort)
}

// commands returns what a student may type to reach a listener, the likeliest first.
func commands(listening *net.TCPAddr, interfaces []net.Addr) (all []string) {
	hosts := []net.IP{listening.IP}
	if listening.IP.IsUnspecified() {
		hosts = reachable(interfaces)
	}
	for _, host := range hosts {
		all = append(all, fmt.Sprintf("ssh -p %d %v", listening.Port, host))
	}
	return all
}

// reachable returns a machine's addresses on its networks, the short ones first.
func reachable(interfaces []net.Addr) (hosts []net.IP) {
	for _, address := range interfaces {
		if network, is := address.(*net.IPNet); is && network.IP.IsGlobalUnicast() {
			hosts = append(hosts, network.IP)
		}
	}
	if len(hosts) == 0 {
		return []net.IP{net.ParseIP(loopback)}
	}
	slices.SortStableFunc(hosts, func(a, b net.IP) int { return len(b.To4()) - len(a.To4()) })
	return hosts
}
