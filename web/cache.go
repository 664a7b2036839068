package web

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"
)

const (
	// cacheLife is how long a reply is reused. Expiry alone keeps the cache right, whichever process writes.
	cacheLife  = 3 * time.Second
	cacheBytes = 16 << 20
)

// cache holds recent replies. Requests for a missing reply wait for one making of it.
type cache struct {
	replies *otter.Cache[string, *reply]
}

func newCache(now func() time.Time) *cache {
	return &cache{otter.Must(&otter.Options[string, *reply]{
		MaximumWeight: cacheBytes,
		Weigher: func(address string, rep *reply) uint32 {
			const bookkeeping = 512
			return uint32(bookkeeping + len(address) + len(rep.body)*3/2) // the half is for its compressed copy
		},
		ExpiryCalculator: otter.ExpiryWriting[string, *reply](cacheLife),
		Clock:            cacheClock{now},
	})}
}

func (c *cache) get(address string, build func() (*reply, error)) (*reply, error) {
	load := func(context.Context, string) (*reply, error) { return build() }
	return c.replies.Get(context.Background(), address, otter.LoaderFunc[string, *reply](load))
}

// cacheClock lets replies expire by the site's clock.
type cacheClock struct{ now func() time.Time }

func (c cacheClock) NowNano() int64 { return c.now().UnixNano() }

func (cacheClock) Tick(every time.Duration) <-chan time.Time { return time.Tick(every) }
