package webapi

import (
	"slices"

	"golang.org/x/text/collate"

	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

// webState is what a global keeps for the interfaces outside the DOM.
type webState struct {
	console     console
	performance performance
	history     history
	worker      *worker // the one that this is the global of, if any
	workers     int     // how many of its own are running
	lacked      map[string]bool

	collator        *collate.Collator
	collatorOptions intl.CollatorOptions
}

// universalInterfaces are those that a window, a worker and Node all have.
// global names the global object's own interface.
func universalInterfaces(global string) []script.Interface {
	return slices.Concat(
		[]script.Interface{
			consoleInterface(), urlInterface(), searchParamsInterface(), textEncoderInterface(), textDecoderInterface(),
			cryptoInterface(), subtleCryptoInterface(), blobInterface(), fileInterface(), performanceInterface(), performanceEntryInterface(),
			{Into: []string{global}, Members: append(base64Members(), structuredCloneMember(), performanceMember(), cryptoMember(), intlMember())},
		},
		userTimingInterfaces(), performanceObserverInterfaces(), streamInterfaces(), intlInterfaces(),
	)
}

// browserInterfaces are those that a window and a worker have.
func browserInterfaces(global string) []script.Interface {
	return slices.Concat(
		universalInterfaces(global), xhrInterfaces(),
		[]script.Interface{
			headersInterface(), requestInterface(), responseInterface(), bodyMixin(), fileReaderInterface(),
			messagePortInterface(), messageChannelInterface(), broadcastChannelInterface(), workerInterface(),
			resourceTimingInterface(),
			{Into: []string{global}, Members: append(originMembers(), fetchMember())},
		},
	)
}

// webInterfaces lists a window's interfaces outside the DOM.
func webInterfaces() []script.Interface {
	return slices.Concat(
		browserInterfaces("Window"), windowEntryInterfaces(), windowNavigatorInterfaces(), clipboardInterfaces(), fontInterfaces(), xpathInterfaces(),
		[]script.Interface{
			historyInterface(), locationInterface(), storageInterface(), navigatorInterface("Navigator"),
			windowPerformanceMixin(), eventCountsInterface(), performanceTimingInterface(), performanceNavigationInterface(),
			{Into: []string{"Window"}, Members: slices.Concat(storageMembers(), dialogMembers(), []script.Member{
				locationMember(), historyMember(), navigatorMember("Navigator"), windowPostMessageMember(),
				script.Property("webkitURL", func(g *Global) *script.Object { return g.Realm.InterfaceObject("URL") }),
			})},
			{Into: []string{"Document"}, Members: []script.Member{locationMember(), cookieMember()}},
		},
	)
}

// workerWebInterfaces lists a worker's, its global's own among them.
func workerWebInterfaces() []script.Interface {
	return append(browserInterfaces(workerGlobal), workerGlobalInterfaces()...)
}
