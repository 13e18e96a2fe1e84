package agent

import (
	"time"

	"miniagent/agent/nodeapi"
	"miniagent/agent/page"
)

// DefaultNodeFor stands for "to its end": it stops only a Node script that has none.
const DefaultNodeFor = time.Hour

// node is the host of a Node script.
type node struct{ failure error }

func (s *Session) startNode() node {
	return node{nodeapi.Start(page.Config{Loop: s.Loop, Meter: s.Meter, Network: s.Network, Seed: s.Plan.Profile.Seed})}
}

func (n node) poll() (ready bool, err error) { return true, n.failure }

func (node) stoppable() bool { return true }

func (n node) began() bool { return n.failure == nil }
