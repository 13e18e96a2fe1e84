package raster

import "math"

// A blur is three box blurs, which together are close to a Gaussian. Each
// number is the radius of a box.
type blur [3]int

// maxSigma bounds the time and memory of a blur, in device pixels.
const maxSigma = 128

// newBlur widens one box at a time until their variances add up to sigma's.
func newBlur(sigma float32) blur {
	var b blur
	wanted := math.Pow(float64(min(sigma, maxSigma)), 2)
	for i, variance := 0, 0.0; ; i = (i + 1) % len(b) {
		more := float64(2*(b[i]+1)) / 3 // a box of radius r has variance r(r+1)/3
		if !(variance+more/3 < wanted) {
			return b
		}
		variance += more
		b[i]++
	}
}

func (b blur) reach() int { return b[0] + b[1] + b[2] }

// apply blurs an image in place, taking all outside it to be transparent.
func (b blur) apply(pix []uint8, width, height, channels int) {
	if b.reach() == 0 {
		return
	}
	stride, other := width*channels, make([]uint8, len(pix))
	sums := make([]uint32, stride)
	for _, radius := range b {
		for y := range height {
			boxBlur(other[y*stride:][:stride], pix[y*stride:][:stride], sums[:channels], radius)
		}
		boxBlur(pix, other, sums, radius)
	}
}

// boxBlur averages along a series of cells, each of len(sums) bytes.
func boxBlur(dst, src []uint8, sums []uint32, radius int) {
	step := len(sums)
	scale, ahead := uint32(1<<23/(2*radius+1)), radius*step
	clear(sums)
	for at := -ahead; at < len(src); at += step {
		if entering := at + ahead; entering < len(src) {
			for i, v := range src[entering : entering+step] {
				sums[i] += uint32(v)
			}
		}
		if at >= 0 {
			for i, sum := range sums {
				dst[at+i] = uint8((sum*scale + 1<<22) >> 23)
			}
		}
		if leaving := at - ahead; leaving >= 0 {
			for i, v := range src[leaving : leaving+step] {
				sums[i] -= uint32(v)
			}
		}
	}
}
