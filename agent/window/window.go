// Package window shows a lab in a desktop window. It turns the window's input
// into events and copies changed pixels to the screen, and does nothing else.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"miniagent/agent/lab"
	"miniagent/tasksources"
)

// An App is what a window shows. *lab.Lab documents the methods.
type App interface {
	Resize(width, height int, deviceScale float64)
	Handle(tasksources.InputEvent)
	Open(page string)
	Frame(now time.Time) (*image.RGBA, []image.Rectangle)
	Title() string
	OverControl() bool
}

// Run shows app until its window is closed or ctx ends. It must be called from
// the main goroutine, once.
func Run(ctx context.Context, app App) error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New(`there is no display to open a window on, as DISPLAY is not set; "miniagent run PAGE" needs none`)
	}
	width, height := lab.Width, lab.Height
	if monitor := ebiten.Monitor(); monitor != nil {
		width, height = openingSize(monitor.Size())
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowSizeLimits(lab.Width*lab.MinZoom, lab.Height*lab.MinZoom, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle(app.Title())
	ebiten.SetScreenClearedEveryFrame(false) // then a frame that draws nothing is not presented
	ebiten.SetTPS(ebiten.SyncWithFPS)
	options := &ebiten.RunGameOptions{X11ClassName: "miniagent", X11InstanceName: "miniagent"}
	if err := ebiten.RunGameWithOptions(&game{ctx: ctx, app: app}, options); err != nil {
		return fmt.Errorf(`cannot open a window on the display: %w; "miniagent run PAGE" needs none`, err)
	}
	return nil
}

// openingSize is the lab's own size, or most of a monitor that is larger or smaller.
func openingSize(monitorWidth, monitorHeight int) (width, height int) {
	fit := func(wanted, monitor int) int {
		if monitor <= 0 {
			return wanted
		}
		return min(max(wanted, monitor*4/5), monitor)
	}
	height = fit(lab.Height, monitorHeight)
	return min(fit(lab.Width, monitorWidth), 2*height), height
}

// game implements ebiten.Game.
type game struct {
	ctx      context.Context
	app      App
	mouse    mouse
	keyboard keyboard
	title    string

	screen *ebiten.Image // that was last drawn on
	packed []byte
}

func (g *game) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	width, height = int(math.Ceil(float64(width)*scale)), int(math.Ceil(float64(height)*scale))
	g.app.Resize(width, height, scale)
	return width, height
}

func (g *game) Update() error {
	if g.ctx.Err() != nil {
		return ebiten.Termination
	}
	now := time.Now()
	g.mouse.poll(now, g.app.Handle)
	g.keyboard.poll(now, g.app.Handle)
	if files := ebiten.DroppedFiles(); files != nil {
		entries, _ := fs.ReadDir(files, ".") // what cannot be listed cannot be opened
		if len(entries) > 0 {
			if file, ok := entries[0].(ebiten.AbsPather); ok {
				g.app.Open(file.AbsPath())
			}
		}
	}
	if title := g.app.Title(); title != g.title {
		g.title = title
		ebiten.SetWindowTitle(title)
	}
	if g.app.OverControl() {
		ebiten.SetCursorShape(ebiten.CursorShapePointer)
	} else {
		ebiten.SetCursorShape(ebiten.CursorShapeDefault)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	pixels, damage := g.app.Frame(time.Now())
	if screen != g.screen {
		g.screen, damage = screen, []image.Rectangle{pixels.Rect}
	}
	for _, area := range damage {
		if area = area.Intersect(screen.Bounds()); area.Empty() {
			continue
		}
		g.packed = g.packed[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			g.packed = append(g.packed, pixels.Pix[pixels.PixOffset(area.Min.X, y):pixels.PixOffset(area.Max.X, y)]...)
		}
		screen.SubImage(area).(*ebiten.Image).WritePixels(g.packed)
	}
}

// DrawFinalScreen copies without blending, which software OpenGL does faster.
func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, placement ebiten.GeoM) {
	screen.DrawImage(offscreen, &ebiten.DrawImageOptions{GeoM: placement, Blend: ebiten.BlendCopy})
}
