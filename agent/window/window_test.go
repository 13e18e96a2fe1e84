//go:build linux

package window_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"miniagent/agent/fixture"
	"miniagent/agent/lab"
	"miniagent/agent/process"
	"miniagent/agent/window"
)

// hostVariable makes the test program open the window, on the page that it names.
const hostVariable = "MINIAGENT_TEST_WINDOW"

func TestMain(m *testing.M) {
	process.Main()
	page, isHost := os.LookupEnv(hostVariable)
	if !isHost {
		os.Exit(m.Run())
	}
	app, err := lab.New(lab.Config{Page: page})
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	host := &observed{Lab: app, asked: make(chan struct{}, 1)}
	go func() {
		for questions := bufio.NewScanner(os.Stdin); questions.Scan(); {
			host.asked <- struct{}{}
		}
		stop()
	}()
	err = window.Run(ctx, host)
	if app.Close(); err != nil {
		log.Fatal(err)
	}
}

// observed is a lab that answers each line of its input with a sight.
type observed struct {
	*lab.Lab
	asked chan struct{}
	drawn int
}

type sight struct {
	Parts map[string]lab.Part
	Drawn int // frames that had new pixels
}

func (o *observed) Frame(now time.Time) (*image.RGBA, []image.Rectangle) {
	pixels, damage := o.Lab.Frame(now)
	if len(damage) > 0 {
		o.drawn++
	}
	select {
	case <-o.asked:
		_ = json.NewEncoder(os.Stdout).Encode(sight{o.Outline(), o.drawn}) // the test sees that it is missing
	default:
	}
	return pixels, damage
}

// A desk is a display of its own with the window on it, and a pointer and keys.
type desk struct {
	testing.TB
	display string
	host    *exec.Cmd
	look    func() sight
}

func openDesk(t testing.TB, page string) *desk {
	fixture.Need(t, "Xvfb", "xdotool")
	d := &desk{TB: t}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", lab.Width, lab.Height), "-nolisten", "tcp")
	number, err := server.StdoutPipe()
	d.must(err)
	d.must(server.Start())
	t.Cleanup(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	_, err = fmt.Fscan(number, &d.display)
	d.must(err)
	d.display = "DISPLAY=:" + d.display

	d.host = exec.Command(os.Args[0])
	d.host.Env, d.host.Stderr = append(os.Environ(), d.display, hostVariable+"="+page), os.Stderr
	questions, err := d.host.StdinPipe()
	d.must(err)
	answers, err := d.host.StdoutPipe()
	d.must(err)
	d.must(d.host.Start())
	t.Cleanup(func() { _ = questions.Close(); d.must(d.host.Wait()) })
	decoder := json.NewDecoder(answers)
	d.look = func() (s sight) {
		fmt.Fprintln(questions)
		d.must(decoder.Decode(&s))
		return s
	}
	d.look()
	d.xdotool("search", "--sync", "--onlyvisible", "--class", "miniagent", "windowfocus", "--sync")
	return d
}

func (d *desk) must(err error) {
	if d.Helper(); err != nil {
		d.Fatal(err)
	}
}

func (d *desk) xdotool(args ...string) {
	d.Helper()
	command := exec.Command("xdotool", args...)
	command.Env = append(os.Environ(), d.display)
	if output, err := command.CombinedOutput(); err != nil {
		d.Fatalf("xdotool %v: %v: %s", args, err, output)
	}
}

// await waits until a part shows a text. Its patience only keeps a broken test from hanging.
func (d *desk) await(name, text string) lab.Part {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		part, shown := d.look().Parts[name]
		if shown && strings.Contains(part.Text, text) {
			return part
		}
		if time.Now().After(deadline) {
			d.Fatalf("%s shows %q, which lacks %q", name, part.Text, text)
		}
	}
}

// clickAt lets the window draw between the moves, as it would with a hand on the mouse.
func (d *desk) clickAt(at image.Point) {
	for _, action := range [][]string{{"mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y)}, {"mousedown", "1"}, {"mouseup", "1"}} {
		d.xdotool(action...)
		d.look()
		d.look()
	}
}

func (d *desk) click(name string) {
	d.Helper()
	bounds := d.await(name, "").Bounds
	d.clickAt(bounds.Min.Add(bounds.Size().Div(2)))
}

// clickPage clicks where the demos have their first button.
func (d *desk) clickPage() { d.clickAt(d.await("stage", "").Bounds.Min.Add(image.Pt(45, 95))) }

// screen is what the display shows.
func (d *desk) screen() image.Image {
	fixture.Need(d, "import")
	file := filepath.Join(d.TempDir(), "screen.png")
	command := exec.Command("import", "-window", "root", file)
	command.Env = append(os.Environ(), d.display)
	d.must(command.Run())
	content, err := os.ReadFile(file)
	d.must(err)
	picture, err := png.Decode(strings.NewReader(string(content)))
	d.must(err)
	return picture
}

func TestAPersonPausesStepsAndStepsBack(t *testing.T) {
	d := openDesk(t, "")
	d.click("demo:ordering")
	d.await("source", "script starts")
	d.await("stack", "waiting for a task")
	d.clickPage()
	d.await("console", "timer task")
	d.await("inp", "good")

	stage, shown := d.await("stage", "").Bounds, d.screen()
	colours := map[[3]uint32]bool{}
	for y := stage.Min.Y; y < stage.Max.Y; y++ {
		r, g, b, _ := shown.At(stage.Min.X+45, y).RGBA()
		colours[[3]uint32{r, g, b}] = true
	}
	if len(colours) < 5 {
		t.Errorf("the page has not reached the screen: a column of it has %d colours", len(colours))
	}

	d.click("play")
	d.await("clock", "paused")
	d.clickPage()
	d.await("queue-input", "mouse down")
	d.xdotool("key", "F10")
	d.await("stack", "run app.js:2")
	d.xdotool("key", "F10")
	d.await("stack", "microtask then")
	d.await("microtasks", "queueMicrotask")
	d.xdotool("key", "F9")
	d.await("stack", "run app.js:2")
	if queued := d.await("microtasks", "").Text; strings.Contains(queued, "queueMicrotask") {
		t.Errorf("after a step back the microtask queue shows %q", queued)
	}
}

// BenchmarkWindow plays an animation for its two seconds, and then leaves the window alone.
func BenchmarkWindow(b *testing.B) {
	for b.Loop() {
		d := openDesk(b, "demo:animation")
		d.await("source", "function move")
		time.Sleep(time.Second)
		d.clickAt(d.await("stage", "").Bounds.Min.Add(image.Pt(45, 145)))
		began, before := time.Now(), d.look().Drawn
		time.Sleep(1800 * time.Millisecond)
		b.ReportMetric(float64(d.look().Drawn-before)/time.Since(began).Seconds(), "fps")
		d.await("console", "frames")
		b.ReportMetric(time.Since(began).Seconds(), "wall-s/2-page-s")

		time.Sleep(2 * time.Second)
		began, used := time.Now(), fixture.UsageOf(d.host.Process.Pid).CPU
		time.Sleep(5 * time.Second)
		b.ReportMetric(100*float64(fixture.UsageOf(d.host.Process.Pid).CPU-used)/float64(time.Since(began)), "idle-%core")
	}
}
