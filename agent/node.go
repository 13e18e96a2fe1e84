package agent

import (
	"miniagent/agent/nodeapi"
	"miniagent/agent/page"
)

// node is the host of a Node script, which runs to its end.
type node struct{ failure error }

func (s *Session) startNode() node {
	return node{nodeapi.Start(page.Config{Loop: s.Loop, Meter: s.Meter, Network: s.Network, Seed: s.Plan.Profile.Seed})}
}

func (n node) poll() (ready bool, err error) { return true, n.failure }

func (node) stoppable() bool { return false }

func (n node) began() bool { return n.failure == nil }
