package schedule

import (
	"strings"
	"testing"
)

func TestTokensReadBackAsWritten(t *testing.T) {
	for _, token := range []string{"plain", "response3+120ms,timer2+25ms", "pieces,step1@30.051ms", "seed0", "worker1+2100ms,posttask9+1ms,dom1+3ms"} {
		if s, err := Parse(" " + strings.ToUpper(token) + "\n"); err != nil || s.String() != token {
			t.Errorf("%s reads as %v, %v", token, s, err)
		}
	}
}

func TestDamagedTokensAreRefused(t *testing.T) {
	for _, token := range []string{
		"response", "response0+1ms", "response1+", "response1@5ms", "step1+5ms", "timer1+1.2.3ms", "poll1+1ms", "pieces2", "seed",
		"timer1+5ms,", "timer99999999999999999999+1ms", "timer1+99999999999999999999ms", "response2+9000000000000ms",
	} {
		if s, err := Parse(token); err == nil {
			t.Errorf("%s reads as %v", token, s)
		}
	}
}
