// Package headstart starts the page's process as the program begins, if the
// command is going to need one. Go initializes packages as soon as their imports
// allow, and this one has so few that it comes before the slow ones.
package headstart

import (
	"os"

	"miniagent/agent/process/spawn"
)

func init() {
	if len(os.Args) > 2 && (os.Args[1] == "run" || os.Args[1] == "explore") {
		spawn.Ahead()
	}
}
