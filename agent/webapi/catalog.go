package webapi

import (
	"sync"

	"miniagent/agent/script"
)

// The interfaces of the three kinds of global object.
const (
	windowGlobal = "Window"
	workerGlobal = "DedicatedWorkerGlobalScope"
	// NodeGlobal is the one that the Node host adds its own members to.
	NodeGlobal = "global"
)

var (
	windowCatalogOnce, workerCatalogOnce sync.Once
	catalogs                             struct{ window, worker *script.Catalog }
)

func windowCatalog() *script.Catalog {
	windowCatalogOnce.Do(func() {
		catalogs.window = script.NewCatalog(windowGlobal,
			domInterfaces(windowGlobal), coreInterfaces(windowGlobal), styleInterfaces(), geometryInterfaces(), webInterfaces())
	})
	return catalogs.window
}

func workerCatalog() *script.Catalog {
	workerCatalogOnce.Do(func() {
		catalogs.worker = script.NewCatalog(workerGlobal, domInterfaces(workerGlobal), coreInterfaces(workerGlobal), workerWebInterfaces())
	})
	return catalogs.worker
}
