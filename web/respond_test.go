package web

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
)

func TestSlotsBoundTheWorkAndOutlastAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, one, finish := httptest.NewRequest(http.MethodGet, "/", nil), make(slots, 1), make(chan struct{})
		slow := one.limit(func(*http.Request) (*reply, error) {
			<-finish
			panic("a bug")
		})
		quick := one.limit(func(*http.Request) (*reply, error) { return newReply(plainText, nil), nil })

		go func() {
			if _, err := run(t.Context(), slow, r); err == nil {
				t.Error("a panic gave no error")
			}
		}()
		synctest.Wait()
		if _, err := run(t.Context(), quick, r); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with no slot free, got %v", err)
		}
		close(finish)
		if _, err := run(t.Context(), quick, r); err != nil {
			t.Errorf("with the slot free again, got %v", err)
		}
	})
}
