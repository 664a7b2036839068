package main

import (
	"fmt"
	"strconv"
	"time"

	"essence/internal/pipeline"
)

// mostRetentionDays is a century, well inside what a Duration holds.
const mostRetentionDays = 36500

// retentionDays is how long a story keeps its articles' full text after its last news. Zero is for ever.
type retentionDays int

// UnmarshalText checks the setting, as the parser calls Validate only for flags and not for variables.
func (d *retentionDays) UnmarshalText(given []byte) error {
	days, err := strconv.Atoi(string(given))
	if err != nil || days < 0 || days > mostRetentionDays {
		return fmt.Errorf("it must be a number of days from 1 to %d, or 0 to keep all text", mostRetentionDays)
	}
	*d = retentionDays(days)
	return nil
}

// upkeep is the periodic work that keeps a database in order.
func (s pipelineSettings) upkeep(work *pipeline.Pipeline) []pipeline.Chore {
	chores := []pipeline.Chore{
		{Name: "disk size", Every: time.Hour, Do: work.Store.RecordDiskSize},
		{Name: "stale hosts", Every: time.Hour, Do: work.Store.ForgetStale},
	}
	if s.RetentionDays > 0 {
		chores = append(chores, work.Retention(time.Duration(s.RetentionDays)*24*time.Hour))
	}
	return chores
}
