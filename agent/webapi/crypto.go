package webapi

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"strings"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/agent/script/inspect"
)

const maxRandomBytes = 65536

// cryptoInterface draws on the page's seed, so that runs repeat. Its numbers
// are no secret.
//
// https://w3c.github.io/webcrypto/#crypto-interface
func cryptoInterface() script.Interface {
	return script.Interface{Name: "Crypto", Members: []script.Member{
		script.Function("getRandomValues", 1, func(g *Global, c script.Call) script.Value {
			content := bytesArgument(c, 0)
			if kind := inspect.ConstructorName(c.Arg(0).(*script.Object)); strings.HasPrefix(kind, "Float") || kind == "DataView" || kind == "ArrayBuffer" {
				c.Throw("TypeMismatchError", "The provided ArrayBufferView is not of an integer type.")
			}
			if len(content) > maxRandomBytes {
				c.Throw("QuotaExceededError", fmt.Sprintf("The ArrayBufferView's byte length exceeds %d.", maxRandomBytes))
			}
			g.fillRandom(content)
			return c.Arg(0)
		}),
		script.Function("randomUUID", 0, func(g *Global, _ script.Call) string {
			var id [16]byte
			g.fillRandom(id[:])
			id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80 // version 4, variant 1
			return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
		}),
		singleton("subtle", func(g *Global) *script.Object { return g.Realm.Wrap("SubtleCrypto", g.Scope) }),
	}}
}

// https://w3c.github.io/webcrypto/#subtlecrypto-interface
func subtleCryptoInterface() script.Interface {
	return script.Interface{Name: "SubtleCrypto", Members: []script.Member{
		script.Function("digest", 2, digest).Rejects(),
		missing("crypto.subtle.", "encrypt decrypt sign verify generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey"),
	}}
}

func digest(g *Global, c script.Call) *script.Promise {
	name := c.String(0)
	if _, ok := c.Arg(0).(*script.Object); ok {
		name = c.Dictionary(0).String("name", "")
	}
	newHash := map[string]func() hash.Hash{"SHA-1": sha1.New, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New}[strings.ToUpper(name)]
	if newHash == nil {
		c.Throw("NotSupportedError", "Algorithm: Unrecognized name")
	}
	content, sum, promise := bytesArgument(c, 1), newHash(), g.Realm.NewPromise()
	g.Scope.Meter.Add(cost.CloneByte, len(content))
	sum.Write(content)
	g.afterIO("SubtleCrypto.digest", 0, func() {
		g.settle(promise, "SubtleCrypto.digest", func() script.Value { return g.Realm.NewBuffer(sum.Sum(nil)) })
	})
	return promise
}

func (g *Global) fillRandom(content []byte) {
	for i := range content {
		content[i] = byte(g.Scope.Random.Uint32())
	}
}

func cryptoMember() script.Member {
	return singleton("crypto", func(g *Global) *script.Object { return g.Realm.Wrap("Crypto", g.Scope) })
}
