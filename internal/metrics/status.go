package metrics

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"essence/internal/store"
)

// StatusReader reads the state of the database, once for each scrape.
type StatusReader func(context.Context) (store.Status, error)

// statusTimeout is half of Prometheus's default for a scrape, so that the process's own figures still arrive.
const statusTimeout = 5 * time.Second

var (
	databaseUp = prometheus.NewDesc("essence_database_up", "Whether the database answered this scrape.", nil, nil)
	queueDepth = prometheus.NewDesc("essence_queue_depth", "Work that is due or under way.", []string{"stage"}, nil)
	queueWait  = prometheus.NewDesc("essence_queue_wait_seconds", "The longest that a story has been waiting for its summary.", nil, nil)
	feeds      = prometheus.NewDesc("essence_feeds", "Feeds, by how their last poll went.", []string{"state"}, nil)
	workers    = prometheus.NewDesc("essence_workers", "Processes that are crawling or analysing.", nil, nil)
	articles   = prometheus.NewDesc("essence_articles", "Stored articles.", nil, nil)
	stories    = prometheus.NewDesc("essence_stories", "Stories that have articles.", nil, nil)
	diskBytes  = prometheus.NewDesc("essence_database_bytes", "The size of the database's files.", nil, nil)
	lastBackup = prometheus.NewDesc("essence_last_backup_timestamp_seconds", "The moment that the latest backup holds, or 0.", nil, nil)
)

// statusCollector reports the figures that are the same from every process.
type statusCollector struct {
	read StatusReader
	log  *slog.Logger
}

// Describe sends nothing, which Prometheus allows of a collector whose figures may be absent.
func (statusCollector) Describe(chan<- *prometheus.Desc) {}

func (c statusCollector) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), statusTimeout)
	defer cancel()
	s, err := c.read(ctx)
	if err != nil {
		c.log.Warn("the database's figures could not be read", "error", err)
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	gauge(queueDepth, float64(s.Queue.Feeds), "poll")
	gauge(queueDepth, float64(s.Queue.Pages), "fetch")
	gauge(queueDepth, float64(s.Queue.Trackings), "track")
	gauge(queueDepth, float64(s.Queue.Articles), "cluster")
	gauge(queueDepth, float64(s.Queue.Stories), "summarize")
	gauge(queueWait, s.Queue.Waited.Seconds())
	gauge(feeds, float64(s.Crawl.Working), "working")
	gauge(feeds, float64(s.Crawl.Failing), "failing")
	gauge(feeds, float64(s.PausedFeeds), "paused")
	gauge(feeds, float64(s.RetiredFeeds), "retired")
	gauge(workers, float64(s.Workers))
	gauge(articles, float64(s.Articles))
	gauge(stories, float64(s.Stories))
	gauge(diskBytes, float64(s.Disk.Bytes))
	gauge(lastBackup, float64(max(0, s.LastBackup.Unix())))
}
