package newsroom

import (
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"math"
)

// Scene is the subject of a generated lead picture.
type Scene string

// The scenes.
const (
	Hills Scene = "hills"
	City  Scene = "city"
	Sea   Scene = "sea"
	Fire  Scene = "fire"
	Night Scene = "night"

	Morning Scene = "morning"
	Sunset  Scene = "sunset"
	Lagoon  Scene = "lagoon"
	Harvest Scene = "harvest"
)

const (
	pictureWidth, pictureHeight = 960, 540
	layers                      = 5
)

// backdrop is a sky with a sun, behind layers that darken towards the viewer.
type backdrop struct {
	zenith, horizon, ground color.RGBA
	outline                 func(x, phase float64) float64 // a layer's height at x in 0..1, from -1 to 1
	relief                  float64                        // how much of the picture's height that spans
}

func (s Scene) backdrop() backdrop {
	switch s {
	case City:
		return backdrop{rgb(0x7fa3c4), rgb(0xf3dcc0), rgb(0x232c3d), rooftops, 0.16}
	case Night:
		return backdrop{rgb(0x141c3a), rgb(0x8a7aa0), rgb(0x0b0e1c), rooftops, 0.12}
	case Sea:
		return backdrop{rgb(0x6f8796), rgb(0xdfe3dc), rgb(0x12394a), waves, 0.025}
	case Fire:
		return backdrop{rgb(0x4a3532), rgb(0xf29a45), rgb(0x1f1412), ridges, 0.11}
	case Morning:
		return backdrop{rgb(0xb9ccd6), rgb(0xf6efe2), rgb(0x4a5560), rooftops, 0.14}
	case Sunset:
		return backdrop{rgb(0x6b5a8e), rgb(0xf5b27f), rgb(0x2c2140), waves, 0.02}
	case Lagoon:
		return backdrop{rgb(0x5fb0d6), rgb(0xe2f4ef), rgb(0x0b5f6b), waves, 0.015}
	case Harvest:
		return backdrop{rgb(0x9dbfd4), rgb(0xf8edc9), rgb(0x8a5a1c), ridges, 0.05}
	default:
		return backdrop{rgb(0x8db7cf), rgb(0xf1ecd2), rgb(0x24402f), ridges, 0.10}
	}
}

func ridges(x, phase float64) float64 {
	return 0.6*math.Sin(4*x+phase) + 0.3*math.Sin(11*x+2*phase) + 0.1*math.Sin(29*x+3*phase)
}

func waves(x, phase float64) float64 {
	return 0.4*math.Sin(5*x+phase) + 0.6*(1-2*math.Abs(math.Sin(19*x+phase)))
}

func rooftops(x, phase float64) float64 {
	block := math.Floor(22*x + math.Sin(17*x+phase)/2 + phase)
	return math.Sin(block*block+phase) * (0.6 + 0.4*math.Sin(3*x+phase))
}

// writePicture draws an article's scene. The address seeds it, so it never changes.
func writePicture(w io.Writer, _ outlet, article *posted) error {
	b := article.Scene.backdrop()
	seed := float64(crc32.ChecksumIEEE([]byte(article.Slug))%1000) / 1000
	sunX, sunY, sunRadius := pictureWidth*(0.2+0.6*seed), pictureHeight*0.27, pictureHeight*0.08

	picture := image.NewRGBA(image.Rect(0, 0, pictureWidth, pictureHeight))
	for x := range pictureWidth {
		var tops [layers]float64
		for i := range tops {
			height := b.outline(float64(x)/pictureWidth, 40*seed+2.4*float64(i))
			tops[i] = pictureHeight * (0.5 + 0.1*float64(i) - b.relief*height)
		}
		for y := range pictureHeight {
			c := blend(b.zenith, b.horizon, float64(y)/(0.55*pictureHeight))
			c = blend(c, rgb(0xfff6e0), min(0.85, sunRadius-math.Hypot(float64(x)-sunX, float64(y)-sunY)))
			for i, top := range tops {
				if cover := float64(y) - top; cover > 0 {
					c = blend(c, blend(b.horizon, b.ground, float64(i+1)/layers), cover)
				}
			}
			picture.SetRGBA(x, y, c)
		}
	}
	return jpeg.Encode(w, picture, &jpeg.Options{Quality: 88})
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// blend moves from a towards b by share, which it limits to 0..1.
func blend(a, b color.RGBA, share float64) color.RGBA {
	switch {
	case share <= 0:
		return a
	case share >= 1:
		return b
	}
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + share*(float64(y)-float64(x))) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}
