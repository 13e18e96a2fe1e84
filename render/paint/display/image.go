package display

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // these register their formats with package image
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

// MaxImagePixels is the most pixels that an image may have: 8192 by 8192.
const MaxImagePixels = 1 << 26

// An Image is a PNG, JPEG, GIF, WebP or BMP file. It stays encoded until
// something rasterizes it.
type Image struct {
	Width, Height int
	Data          []byte
	hash          uint64
}

// NewImage reads the header of a file, which must not change afterwards. For a
// file of another format the error is image.ErrFormat.
func NewImage(data []byte) (*Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if w, h := config.Width, config.Height; w < 1 || h < 1 || w > MaxImagePixels/h {
		return nil, fmt.Errorf("image is %d by %d pixels; it must have between 1 and %d", w, h, MaxImagePixels)
	}
	return newImage(data, config.Width, config.Height), nil
}

func newImage(data []byte, width, height int) *Image {
	return &Image{Width: width, Height: height, Data: data, hash: hashBytes(data)}
}

// Hash identifies the image by its content.
func (m *Image) Hash() uint64 { return m.hash }

// Pixels decodes the image, or the first frame of an animation. A file that is
// damaged past its header has no pixels.
func (m *Image) Pixels() *image.RGBA {
	decoded, _, err := image.Decode(bytes.NewReader(m.Data))
	if err != nil {
		return new(image.RGBA)
	}
	pixels := image.NewRGBA(image.Rect(0, 0, m.Width, m.Height))
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}
