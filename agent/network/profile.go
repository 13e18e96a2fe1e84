package network

import (
	"fmt"
	"strings"
	"time"
)

// A Profile is the connection that responses are modelled to arrive over.
type Profile struct {
	Name           string
	Latency        time.Duration // from a request to the first byte
	BytesPerSecond int64         // shared by all requests
}

// Profiles lists the named profiles, the default first. The throttled ones have
// the figures of Chrome DevTools' presets.
func Profiles() []Profile {
	return []Profile{
		{"local", 3 * time.Millisecond, 200_000_000},
		{"cable", 28 * time.Millisecond, 6_250_000},
		{"fast-4g", 165 * time.Millisecond, 1_012_500},
		{"slow-4g", 562500 * time.Microsecond, 180_000},
		{"3g", 2 * time.Second, 50_000},
	}
}

// ProfileNamed finds a profile. The empty name is the default.
func ProfileNamed(name string) (Profile, error) {
	var names []string
	for _, profile := range Profiles() {
		if name == "" || strings.EqualFold(name, profile.Name) {
			return profile, nil
		}
		names = append(names, profile.Name)
	}
	return Profile{}, fmt.Errorf("unknown network %q; choose from %s", name, strings.Join(names, ", "))
}

func (p Profile) transferTime(size int) time.Duration {
	return time.Duration(int64(size) * int64(time.Second) / p.BytesPerSecond)
}
