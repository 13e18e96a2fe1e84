package nodeapi

import (
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"math"
	"strings"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/scheduler/timeline"
)

const maxKeyLength = 1 << 20

// A digest has the time that one PBKDF2 iteration takes Node on the reference device.
type digest struct {
	new       func() hash.Hash
	iteration time.Duration
}

func digestNamed(name string) (digest, bool) {
	switch strings.ReplaceAll(strings.ToLower(name), "-", "") {
	case "md5":
		return digest{md5.New, 220}, true
	case "sha1":
		return digest{sha1.New, 125}, true
	case "sha256":
		return digest{sha256.New, 110}, true
	case "sha384":
		return digest{sha512.New384, 325}, true
	case "sha512":
		return digest{sha512.New, 325}, true
	}
	return digest{}, false
}

func (h *host) cryptoInterface() script.Interface {
	return namespace("crypto",
		export("pbkdf2", func(c script.Call) script.Value {
			derive, duration := h.readDerivation(c)
			done := h.callback(c.Arg(5))
			h.loop.Submit("crypto.pbkdf2", fileStep+duration, func() {
				h.realm.Enter(script.Entry{Name: "crypto.pbkdf2", Type: timeline.UserCallback}, func() { done.Invoke(nil, script.Null(), derive()) })
			})
			return nil
		}),
		export("pbkdf2Sync", func(c script.Call) script.Value {
			derive, duration := h.readDerivation(c)
			h.scope.Loop.Clock.Charge(float64(duration))
			return derive()
		}),
	)
}

// readDerivation checks pbkdf2's arguments. The key is real, and its time is modelled.
func (h *host) readDerivation(c script.Call) (derive func() script.Value, duration time.Duration) {
	password, salt := string(h.bytes("password", c.Arg(0))), h.bytes("salt", c.Arg(1))
	iterations, length := h.integer("iterations", c.Arg(2), math.MaxInt32), h.integer("keylen", c.Arg(3), maxKeyLength)
	if !goja.IsString(c.Arg(4)) {
		h.wrongArgument("digest", "of type string", c.Arg(4))
	}
	d, ok := digestNamed(c.String(4))
	if !ok {
		panic(h.newError("TypeError", "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: "+c.String(4)))
	}
	blocks := (length-1)/d.new().Size() + 1
	derive = func() script.Value {
		key, err := pbkdf2.Key(d.new, password, salt, iterations, length)
		h.realm.Check(err)
		return h.newBuffer(key)
	}
	return derive, time.Duration(min(float64(iterations)*float64(blocks)*float64(d.iteration)*h.scope.Meter.CPU(), float64(24*time.Hour)))
}

func (h *host) integer(name string, v script.Value, most int) int {
	if !goja.IsNumber(v) {
		h.wrongArgument(name, "of type number", v)
	}
	if f := v.ToFloat(); f != math.Trunc(f) || f < 1 || f > float64(most) {
		panic(h.newError("RangeError", "ERR_OUT_OF_RANGE",
			fmt.Sprintf("The value of %q is out of range. It must be >= 1 && <= %d. Received %v", name, most, v)))
	}
	return int(v.ToInteger())
}
