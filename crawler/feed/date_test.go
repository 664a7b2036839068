package feed

import (
	"testing"
	"time"
)

func TestDates(t *testing.T) {
	const noon = "2026-04-16T12:00:00Z"
	for _, c := range []struct {
		written, want string
		vague         bool
	}{
		{"Thu, 16 Apr 2026 12:00:00 GMT", noon, false},
		{"Thu, 16 Apr 2026 21:00:00 JST", noon, false},
		{"Thu, 16 Apr 2026 22:00:00 AEST", noon, false},
		{"Thu, 16 Apr 2026 14:00:00 SAST", noon, false},
		{"Thursday, 16-Apr-26 15:00:00 MSK", noon, false},
		{"Thu, 16 Apr 2026 14:00:00 GMT+2", noon, false},
		{"Thu Apr 16 2026 14:00:00 GMT+0200 (CEST)", noon, false},
		{"Thu Apr 16 08:00:00 EDT 2026", noon, false},
		{"April 16th, 2026 5:00 a.m. PDT", noon, false},
		{"Qui, 16 Abr 2026 09:00:00 -0300", noon, false},
		{"mar, 14 abr 2026 14:00:00 +02:00", "2026-04-14T12:00:00Z", false},
		{"mar, 14/04/2026 - 12:00", "2026-04-14T12:00:00Z", true},
		{"2026-04-16 17:30:00.123 +0530", noon, false},
		{"20260416T120000Z", noon, false},
		{"1776340800", noon, false},
		{"Thu, 16 Apr 2026 17:30:00 IST", noon, true},
		{"Thu, 16 Apr 2026 12:00:00 XYZ", noon, true},
		{"2026/4/16 12:00:00", noon, true},
		{"4/16/2026 12:00:00 PM", noon, true},
		{"2026年4月16日 12:00", noon, true},
		{"01.02.2026", "2026-02-01T00:00:00Z", true},
		{"01/02/2026", "", false},
		{"31 Apr 2026", "", false},
		{"Thu, 01 Jan 1970 00:00:00 +0000", "", false},
		{"Mon, 30 Nov -0001 00:00:00 +0000", "", false},
		{"yesterday", "", false},
	} {
		parsed, vague := parseDate(c.written)
		got := ""
		if !parsed.IsZero() {
			got = parsed.Format(time.RFC3339)
		}
		if got != c.want || vague != c.vague {
			t.Errorf("%q: got %q (vague %t), want %q (%t)", c.written, got, vague, c.want, c.vague)
		}
	}
}

func FuzzDate(f *testing.F) {
	f.Add("Thu, 16 Apr 2026 5:00:00 pm GMT+2")
	f.Add("20260416T120000Z")
	f.Fuzz(func(t *testing.T, written string) {
		parsed, _ := parseDate(written)
		if _, err := parsed.MarshalJSON(); err != nil {
			t.Errorf("%q cannot be stored: %v", written, err)
		}
	})
}
