package text

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	shingleWords  = 5 // in a row; independent reports share few runs so long outside quotations
	shingleSample = 3 // one run in so many is compared, chosen by its hash so that all texts choose alike
	leastShingles = 4 // a shorter text is too short to tell
	// copiedShare is how much of a text must repeat one earlier report. It leaves room for an
	// outlet's own opening and footer, and stays above what two reports of one speech share.
	copiedShare = 0.6
	// repostedShare takes its place within one outlet, whose updates put a new opening on the last report's background.
	repostedShare = 0.9
)

// MarkCopies sets CopyOf on each of one story's documents: to the earlier article of which
// the text is most nearly a repeat, or to 0. A copy of a copy is credited to the original, and a
// text that adds much to what it repeats is no copy. It takes linear time.
func MarkCopies(docs []*Document) {
	words, alone := 0, true
	for _, d := range docs {
		d.CopyOf = 0
		words += len(d.Tokens)
		alone = alone && d.ID == docs[0].ID
	}
	if alone {
		return
	}
	ordered := slices.Clone(docs)
	slices.SortFunc(ordered, func(a, b *Document) int {
		return cmp.Or(a.Published.Compare(b.Published), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Revision, b.Revision))
	})
	finder := copyFinder{holders: make(map[uint64]holders, words/shingleSample), votes: make([]int32, len(docs)+1)}
	for _, d := range ordered {
		finder.mark(d)
	}
}

// holders are the first few originals that hold a shingle, numbered from 1.
type holders [4]int32

type copyFinder struct {
	originals []*Document
	holders   map[uint64]holders
	votes     []int32 // by original; zero between texts
	voted     []int32
	shingles  []uint64
}

func (f *copyFinder) mark(d *Document) {
	f.shingles = appendShingles(f.shingles[:0], d.Tokens)
	original := f.repeated(d)
	if original != 0 {
		d.CopyOf = f.originals[original-1].ID
	} else {
		// An article's texts come one after another, and share a number.
		if n := len(f.originals); n == 0 || f.originals[n-1].ID != d.ID {
			f.originals = append(f.originals, d)
		}
		original = int32(len(f.originals))
	}
	for _, shingle := range f.shingles {
		h := f.holders[shingle]
		if free := slices.Index(h[:], 0); free >= 0 && !slices.Contains(h[:], original) {
			h[free] = original
			f.holders[shingle] = h
		}
	}
}

// repeated returns the original, other than the article itself, that holds most of the shingles, or 0 if none holds enough.
func (f *copyFinder) repeated(d *Document) int32 {
	if len(f.shingles) < leastShingles {
		return 0
	}
	f.voted = f.voted[:0]
	for _, shingle := range f.shingles {
		for _, original := range f.holders[shingle] {
			if original == 0 || f.originals[original-1].ID == d.ID {
				continue
			}
			if f.votes[original] == 0 {
				f.voted = append(f.voted, original)
			}
			f.votes[original]++
		}
	}
	var best, most int32
	for _, original := range f.voted {
		votes, needed := f.votes[original], copiedShare
		if f.originals[original-1].Outlet.Site == d.Outlet.Site {
			needed = repostedShare
		}
		if float64(votes) >= needed*float64(len(f.shingles)) && (votes > most || votes == most && original < best) {
			best, most = original, votes
		}
		f.votes[original] = 0
	}
	return best
}

// appendShingles adds a sample of the hashes of the text's runs of words.
func appendShingles(shingles []uint64, tokens []Token) []uint64 {
	const turn = 7 // bits by which each later word rotates the hash
	var hash uint64
	for i, t := range tokens {
		hash = bits.RotateLeft64(hash, turn) ^ uint64(t.Term)
		if i >= shingleWords {
			hash ^= bits.RotateLeft64(uint64(tokens[i-shingleWords].Term), turn*shingleWords)
		}
		if i >= shingleWords-1 && hash%shingleSample == 0 {
			shingles = append(shingles, hash)
		}
	}
	return shingles
}
