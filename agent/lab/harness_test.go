package lab

import (
	"bytes"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"miniagent/agent/process"
	"miniagent/tasksources"
)

func TestMain(m *testing.M) {
	process.Main()
	os.Exit(m.Run())
}

// patience only keeps a broken test from hanging: nothing here is timed.
const patience = 25 * time.Second

// A user works a lab through its input and its outline, as at a window.
type user struct {
	testing.TB
	*Lab
	saved  string // the folder that files are saved in
	pixels *image.RGBA
}

func open(t testing.TB, config Config) *user {
	t.Helper()
	u := &user{TB: t, saved: t.TempDir()}
	config.WriteFile = func(name string, write func(io.Writer) error) error {
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(u.saved, name), content.Bytes(), 0o666)
	}
	var err error
	if u.Lab, err = New(config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(u.Close)
	if u.see(); config.Page != "" {
		u.awaitLoad()
	}
	return u
}

// writePage makes a page whose button, which fills its top, runs a script.
func writePage(t testing.TB, file, onClick string) string {
	t.Helper()
	page := "<!doctype html><body style='margin:0'><button id=b style='width:100%;height:100px'>Go</button>\n" +
		"<script>\nb.onclick = () => {\n" + onClick + "\n};\n" +
		"function busy(ms) { const end = performance.now() + ms; while (performance.now() < end); }\n</script>"
	if file == "" {
		file = filepath.Join(t.TempDir(), "index.html")
	}
	if err := os.WriteFile(file, []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func (u *user) see() { u.pixels, _ = u.Frame(time.Now()) }

func (u *user) text(part string) string { return u.Outline()[part].Text }

func (u *user) until(what string, done func() bool) {
	u.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if u.see(); done() {
			return
		}
		if time.Now().After(deadline) {
			for name, part := range u.Outline() {
				u.Logf("%s: %s", name, part.Text)
			}
			u.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (u *user) locked(holds func() bool) func() bool {
	return func() bool {
		u.mu.Lock()
		defer u.mu.Unlock()
		return holds()
	}
}

func (u *user) awaitLoad() {
	u.Helper()
	u.until("the page", u.locked(func() bool {
		h := u.tab.history
		_, painted := h.Pictures.At(h.End())
		return u.tab.ending != nil || u.tab.node() && h.End() > 0 || painted && len(u.tab.scripts) > 0 && len(h.StateAt(h.End()).Requests) == 0
	}))
}

func (u *user) await(part, text string) {
	u.Helper()
	u.until(part+" to show "+text, func() bool { return strings.Contains(u.text(part), text) })
}

// awaitRest waits until the page has nothing to do, and that is what is shown.
func (u *user) awaitRest() {
	u.Helper()
	u.until("rest", u.locked(func() bool { return u.tab.history.StateAt(u.tab.history.End()).AtRest() && !u.behind && !u.tab.changed }))
}

// awaitPause waits until the page has come to the stop that it was last told of.
func (u *user) awaitPause() {
	u.Helper()
	u.until("a pause", u.locked(func() bool {
		return u.tab.status.Paused && u.tab.status.Paces == u.transport.paces && !u.transport.stepping && !u.tab.changed
	}))
}

func (u *user) expect(part, text string) {
	u.Helper()
	if got := u.text(part); got != text {
		u.Errorf("%s shows %q, want %q", part, got, text)
	}
}

func (u *user) expectIn(part string, texts ...string) {
	u.Helper()
	for _, text := range texts {
		if got := u.text(part); !strings.Contains(got, text) {
			u.Errorf("%s shows %q, which lacks %q", part, got, text)
		}
	}
}

func (u *user) mouse(kind tasksources.InputKind, at image.Point) {
	u.Handle(tasksources.InputEvent{Kind: kind, X: float64(at.X), Y: float64(at.Y), Clicks: 1})
	u.see()
}

func (u *user) clickAt(at image.Point) {
	u.mouse(tasksources.MouseDown, at)
	u.mouse(tasksources.MouseUp, at)
}

func (u *user) click(part string) {
	u.Helper()
	bounds := u.Outline()[part].Bounds
	if bounds.Empty() {
		u.Fatalf("%s is not shown", part)
	}
	u.clickAt(bounds.Min.Add(bounds.Size().Div(2)))
}

// onPage is a point of the page, in the window.
func (u *user) onPage(x, y float32) image.Point {
	return u.Outline()["stage"].Bounds.Min.Add(image.Pt(int(x*u.screen.scale), int(y*u.screen.scale)))
}

// clickPage clicks where demos and writePage have their first button.
func (u *user) clickPage() { u.clickAt(u.onPage(45, 95)) }

func (u *user) press(keys ...string) {
	for _, key := range keys {
		for _, kind := range []tasksources.InputKind{tasksources.KeyDown, tasksources.KeyUp} {
			u.Handle(tasksources.InputEvent{Kind: kind, Key: key, Code: "Key" + key})
		}
		u.see()
	}
}

func (u *user) pause() {
	u.Helper()
	u.click("play")
	u.awaitPause()
}

func (u *user) step(times int) {
	u.Helper()
	for range times {
		u.click("step")
		u.awaitPause()
	}
}

// picture copies the pixels of a part, inside any outline.
func (u *user) picture(part string) (pixels []byte) {
	r := u.Outline()[part].Bounds.Inset(2)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pixels = append(pixels, u.pixels.Pix[u.pixels.PixOffset(r.Min.X, y):u.pixels.PixOffset(r.Max.X, y)]...)
	}
	return pixels
}
