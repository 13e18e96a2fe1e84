package webapi

import "miniagent/agent/script"

type geometryState struct{}

// geometryInterfaces lists a window's interfaces for geometry and scrolling.
func geometryInterfaces() []script.Interface { return nil }
