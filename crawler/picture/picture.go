// Package picture makes small JPEG copies of publishers' images. Only pixels survive: no metadata, script or animation.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.Decode
	"image/jpeg"
	_ "image/png" // for image.Decode

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // for image.Decode

	"essence/internal/news"
)

// Limits on an original.
const (
	MaxBytes  = 8 << 20
	MaxPixels = 16_000_000
	minSide   = 100 // anything smaller is an icon or a tracking pixel
)

// The copy fits a square of this side, and is never enlarged.
const (
	side    = 720
	quality = 72
)

// Shrink re-encodes a JPEG, PNG, GIF or WebP image. It learns the size before it decodes anything.
func Shrink(original []byte) (news.Picture, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(original))
	switch {
	case err != nil:
		return news.Picture{}, errors.New("the picture is not a JPEG, PNG, GIF or WebP image")
	case int64(size.Width)*int64(size.Height) > MaxPixels:
		return news.Picture{}, fmt.Errorf("the picture has more than %d million pixels", MaxPixels/1_000_000)
	case min(size.Width, size.Height) < minSide:
		return news.Picture{}, fmt.Errorf("the picture is under %d pixels on one side", minSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(original))
	if err != nil {
		return news.Picture{}, fmt.Errorf("the picture is damaged: %w", err)
	}
	longer := max(size.Width, size.Height, side)
	width, height := max(1, size.Width*side/longer), max(1, size.Height*side/longer)
	small := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(small, small.Bounds(), image.White, image.Point{}, draw.Src) // JPEG has no transparency
	draw.BiLinear.Scale(small, small.Bounds(), decoded, decoded.Bounds(), draw.Over, nil)

	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, small, &jpeg.Options{Quality: quality}); err != nil {
		return news.Picture{}, fmt.Errorf("encode the picture: %w", err)
	}
	return news.Picture{JPEG: encoded.Bytes(), Width: width, Height: height}, nil
}
