package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
)

func transparent(t *testing.T, width, height int) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestShrinksOntoWhiteAndNeverEnlarges(t *testing.T) {
	for original, want := range map[image.Point]image.Point{{1440, 800}: {720, 400}, {300, 200}: {300, 200}} {
		small, err := Shrink(transparent(t, original.X, original.Y))
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := jpeg.Decode(bytes.NewReader(small.JPEG))
		if err != nil {
			t.Fatal(err)
		}
		if red, _, _, _ := decoded.At(5, 5).RGBA(); decoded.Bounds().Max != want || image.Pt(small.Width, small.Height) != want || red < 0xf000 {
			t.Errorf("%v became %v, with red %x", original, decoded.Bounds().Max, red)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, original := range map[string][]byte{
		"million pixels": []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), // only a header
		"under 100":      transparent(t, 1, 1),
		"not a JPEG":     []byte("<svg></svg>"),
		"damaged":        transparent(t, 300, 200)[:60],
	} {
		if _, err := Shrink(original); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
