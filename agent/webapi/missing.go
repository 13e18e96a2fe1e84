package webapi

import (
	"strings"

	"miniagent/agent/script"
)

// missingGlobals are the well-known globals that Chromium has and we lack. They
// stay undefined, so that a page which checks for one takes its other path.
const missingGlobals = "WebAssembly WebSocket WebTransport EventSource RTCPeerConnection " +
	"indexedDB IDBKeyRange caches cookieStore navigation SharedWorker " +
	"AudioContext OfflineAudioContext MediaSource MediaRecorder MediaStream speechSynthesis SpeechSynthesisUtterance " +
	"OffscreenCanvas ImageData ImageBitmap createImageBitmap Path2D WebGLRenderingContext WebGL2RenderingContext " +
	"Notification PaymentRequest FontFace XSLTProcessor URLPattern Temporal " +
	"CompressionStream DecompressionStream " +
	"CanvasRenderingContext2D Atomics DisposableStack AsyncDisposableStack Observable ScrollTimeline ViewTimeline Highlight ClipboardItem CloseWatcher " +
	"ReportingObserver showOpenFilePicker showSaveFilePicker"

// missing declares properties, separated by spaces, that an interface lacks.
// Looking one up is recorded, and finds nothing.
func missing(prefix, names string) script.Member {
	return script.Named(script.Names[*Global, any]{Get: func(g *Global, _ any, name string) script.Value {
		g.noteMissing(prefix, names, name)
		return nil
	}})
}

func (g *Global) noteMissing(prefix, names, name string) {
	for candidate := range strings.SplitSeq(names, " ") {
		if candidate == name {
			g.lacks(prefix + name)
		}
	}
}

// lacks records an unsupported feature where the global first meets it.
func (g *Global) lacks(feature string) {
	if g.web.lacked == nil {
		g.web.lacked = map[string]bool{}
	}
	if !g.web.lacked[feature] {
		g.web.lacked[feature] = true
		g.Scope.Unsupported(feature)
	}
}
