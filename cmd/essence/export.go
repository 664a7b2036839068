package main

import (
	"bufio"
	"context"
	"log/slog"
	"os"

	"essence/internal/jsonl"
	"essence/internal/news"
)

type exportCommand struct {
	databaseSettings
}

func (c *exportCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	if err := db.EachArticle(ctx, func(texts []news.Article) error { return jsonl.Write(out, texts) }); err != nil {
		return err
	}
	return out.Flush()
}
