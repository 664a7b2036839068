package crawler

import (
	"context"
	"sync"
	"time"
)

// Hosts is what all workers share about hosts, so that together they are one polite guest.
// A time that was never set is zero, and no error.
type Hosts interface {
	// Reserve books the host's next free slot, keeps the following one delay later, and says how long to wait.
	Reserve(ctx context.Context, host string, delay time.Duration) (wait time.Duration, err error)
	PausedUntil(ctx context.Context, host string) (time.Time, error)
	Pause(ctx context.Context, host string, until time.Time) error
	Robots(ctx context.Context, origin string) (body []byte, fetched time.Time, err error)
	SaveRobots(ctx context.Context, origin string, body []byte) error
}

// memoryHosts serves a lone process. It has only slots to keep, as the Crawler remembers pauses and robots.txt itself.
type memoryHosts struct{ slots memo[slot] }

type slot struct {
	sync.Mutex
	next time.Time
}

func (h *memoryHosts) Reserve(_ context.Context, host string, delay time.Duration) (time.Duration, error) {
	s := h.slots.of(host)
	s.Lock()
	defer s.Unlock()
	now := time.Now()
	wait := max(0, s.next.Sub(now))
	s.next = now.Add(wait + delay)
	return wait, nil
}

func (*memoryHosts) PausedUntil(context.Context, string) (time.Time, error) { return time.Time{}, nil }

func (*memoryHosts) Pause(context.Context, string, time.Time) error { return nil }

func (*memoryHosts) Robots(context.Context, string) ([]byte, time.Time, error) {
	return nil, time.Time{}, nil
}

func (*memoryHosts) SaveRobots(context.Context, string, []byte) error { return nil }

// memoSize bounds the memory that hosts take, however many the feeds link to.
const memoSize = 2048

// A memo holds a value for each recently used key. When it is full, the keys unused since it was last full are forgotten.
type memo[V any] struct {
	mu            sync.Mutex
	recent, older map[string]*V
}

func (m *memo[V]) of(key string) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	if value := m.recent[key]; value != nil {
		return value
	}
	value := m.older[key]
	if value == nil {
		value = new(V)
	}
	if m.recent == nil || len(m.recent) == memoSize {
		m.recent, m.older = map[string]*V{}, m.recent
	}
	m.recent[key] = value
	return value
}
