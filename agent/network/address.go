package network

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"sync"
)

// addressSpace says what kind of address a response came from.
type addressSpace uint8

const (
	noAddress addressSpace = iota // data: and blob: URLs
	privateSpace
	publicSpace
)

var errPrivateAddress = errors.New("a page from a public address may not reach a loopback or private one")

func isPublic(address netip.Addr) bool {
	address = address.Unmap()
	if !address.IsGlobalUnicast() || address.IsPrivate() {
		return false
	}
	// "This network", carrier-grade NAT, benchmarking, and site-local IPv6.
	for _, prefix := range [...]string{"0.0.0.0/8", "100.64.0.0/10", "198.18.0.0/15", "fec0::/10"} {
		if netip.MustParsePrefix(prefix).Contains(address.WithZone("")) {
			return false
		}
	}
	return true
}

// An internet makes connections. Public pages have a pool of their own, so that
// they never reuse a connection that was not checked for them.
type internet struct {
	lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial   func(ctx context.Context, network, address string) (net.Conn, error)

	anywhere, publicOnly *http.Transport
}

var realInternet = sync.OnceValue(func() *internet {
	return newInternet(net.DefaultResolver.LookupNetIP, new(net.Dialer).DialContext)
})

func newInternet(
	lookup func(context.Context, string, string) ([]netip.Addr, error),
	dial func(context.Context, string, string) (net.Conn, error),
) *internet {
	in := &internet{lookup: lookup, dial: dial}
	in.anywhere, in.publicOnly = in.newTransport(false), in.newTransport(true)
	return in
}

func (in *internet) newTransport(publicOnly bool) *http.Transport {
	const connectionsPerHost = 6
	return &http.Transport{
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			return in.connect(ctx, address, publicOnly)
		},
		ForceAttemptHTTP2:   true,
		MaxConnsPerHost:     connectionsPerHost,
		MaxIdleConnsPerHost: connectionsPerHost,
		IdleConnTimeout:     StallTimeout,
	}
}

// connect checks the very address that it dials, so a name that resolves
// differently the second time gains nothing.
func (in *internet) connect(ctx context.Context, hostPort string, publicOnly bool) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addresses, err := in.lookup(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	err = errPrivateAddress
	for _, address := range addresses {
		if publicOnly && !isPublic(address) {
			continue
		}
		var conn net.Conn
		if conn, err = in.dial(ctx, "tcp", net.JoinHostPort(address.Unmap().String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

func spaceOf(conn net.Conn) addressSpace {
	if remote, err := netip.ParseAddrPort(conn.RemoteAddr().String()); err == nil && !isPublic(remote.Addr()) {
		return privateSpace
	}
	return publicSpace
}
