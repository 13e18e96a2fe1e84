package webapi

import "miniagent/agent/script"

type styleState struct{}

// styleInterfaces lists a window's interfaces for CSS.
func styleInterfaces() []script.Interface { return nil }
