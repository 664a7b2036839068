package cluster

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// A feature is a word or a pair of words: a hash in the high bits, and its roles in the low ones.
type feature uint32

const (
	inTitle feature = 1 << iota
	isNumber
	isName
	isCommonplace // a large share of the window holds it
	isPhrase      // two words in a row

	roleBits = iota
)

func (f feature) is(role feature) bool { return f&role != 0 }

// hash is the same wherever the word stands.
func (f feature) hash() uint32 { return uint32(f >> roleBits) }

// weight is a feature's TF-IDF, scaled so that a vector's heaviest feature has 255.
type weight struct {
	general uint8 // by its rarity in news at large and in the window
	local   uint8 // by its rarity in the window alone
}

// A vector is all that the engine keeps of an article. It never changes once made, so the
// similarity of two articles is the same whenever, and by whichever process, it is computed.
type vector struct {
	published  int64 // Unix seconds; 0 when unknown
	site       uint32
	language   uint32
	routine    bool // one of a series of reports; set as the article arrives
	section    string
	paragraphs []uint32  // hashes, to find those that an outlet repeats
	features   []feature // words before phrases, and the heaviest words first
	weights    []weight
}

// header is the fixed part of a stored vector.
type header struct {
	Version                       uint8
	Routine                       bool
	Published                     int64
	Site, Language                uint32
	Section, Paragraphs, Features uint16 // lengths
}

const (
	paragraphBytes = 4
	featureBytes   = 6
)

var byteOrder = binary.LittleEndian

func (h header) bodySize() int {
	return int(h.Section) + int(h.Paragraphs)*paragraphBytes + int(h.Features)*featureBytes
}

func (v *vector) encode() []byte {
	h := header{
		Version: Version, Routine: v.routine, Published: v.published, Site: v.site, Language: v.language,
		Section: uint16(len(v.section)), Paragraphs: uint16(len(v.paragraphs)), Features: uint16(len(v.features)),
	}
	b, _ := binary.Append(make([]byte, 0, binary.Size(h)+h.bodySize()), byteOrder, h) // fails only for a type of no fixed size
	b = append(b, v.section...)
	for _, p := range v.paragraphs {
		b = byteOrder.AppendUint32(b, p)
	}
	for i, f := range v.features {
		b = append(byteOrder.AppendUint32(b, uint32(f)), v.weights[i].general, v.weights[i].local)
	}
	return b
}

func decodeVector(b []byte) (*vector, error) {
	var h header
	n, err := binary.Decode(b, byteOrder, &h)
	if err != nil {
		return nil, errors.New("the vector is cut short")
	}
	b = b[n:]
	if h.Version != Version {
		return nil, fmt.Errorf("the vector is of version %d, and this program reads version %d", h.Version, Version)
	}
	if len(b) != h.bodySize() || h.Features > maxFeatures {
		return nil, errors.New("the vector is damaged")
	}
	v := &vector{
		routine: h.Routine, published: h.Published, site: h.Site, language: h.Language, section: string(b[:h.Section]),
		paragraphs: make([]uint32, h.Paragraphs), features: make([]feature, h.Features), weights: make([]weight, h.Features),
	}
	b = b[h.Section:]
	for i := range v.paragraphs {
		v.paragraphs[i], b = byteOrder.Uint32(b), b[paragraphBytes:]
	}
	for i := range v.features {
		v.features[i], v.weights[i], b = feature(byteOrder.Uint32(b)), weight{general: b[4], local: b[5]}, b[featureBytes:]
	}
	return v, nil
}

// featureTable finds a feature's place in a short list, several times faster than a map.
type featureTable struct {
	slots  [1 << 12]uint16 // place + 1; sparse, so that most searches end at once on an empty slot
	hashes []uint32
}

func (t *featureTable) reset() {
	clear(t.slots[:])
	t.hashes = t.hashes[:0]
}

// find returns the feature's place, or -1 and the free slot where it belongs.
func (t *featureTable) find(f feature) (place int, slot uint32) {
	const size = uint32(len(t.slots))
	for slot = f.hash() % size; t.slots[slot] != 0; slot = (slot + 1) % size {
		if place := int(t.slots[slot]) - 1; t.hashes[place] == f.hash() {
			return place, slot
		}
	}
	return -1, slot
}

// add gives the feature the next place.
func (t *featureTable) add(f feature) {
	_, slot := t.find(f)
	t.hashes = append(t.hashes, f.hash())
	t.slots[slot] = uint16(len(t.hashes))
}
