package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/term"

	"essence/internal/store"
)

type backupCommand struct {
	databaseSettings

	File string `arg:"" help:"The file to write, or - for standard output. An existing file is replaced only by a complete backup."`
}

// Run does not migrate, so that a newly installed program can save the database before it changes it.
func (c *backupCommand) Run(ctx context.Context, log *slog.Logger) error {
	if c.File == "-" && term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("a backup is not text: name a file, or redirect the output")
	}
	db, err := c.connect(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()

	var manifest store.Manifest
	write := func(w io.Writer) (err error) {
		manifest, err = db.Backup(ctx, w)
		return err
	}
	if c.File == "-" {
		err = write(os.Stdout)
	} else {
		err = replaceFile(c.File, write)
	}
	if err != nil {
		return fmt.Errorf("no backup was written to %s: %w", c.File, err)
	}
	if err := db.RecordBackup(ctx, manifest.TakenAt); err != nil {
		log.Warn("the backup is complete, but its time could not be noted in the database", "error", err)
	}
	log.Info("backed up", "file", c.File, "articles", manifest.Articles)
	return nil
}

// replaceFile puts what write writes at path, readable by its owner alone, once all of it is on disk.
func replaceFile(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The rename would destroy a device, a pipe, or a link to a disk that is not mounted.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	dir := filepath.Dir(path)
	draft, err := os.CreateTemp(dir, filepath.Base(path)+".*.partial")
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in the folder %s: %w", dir, failure.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		defer folder.Close()
		_ = folder.Sync() // makes the new name durable, on the systems that can
	}
	return nil
}

type restoreCommand struct {
	databaseSettings

	File string `arg:"" help:"A file that backup wrote, or - for standard input. It replaces any feeds and settings in the database."`
}

func (c *restoreCommand) Run(ctx context.Context, log *slog.Logger) error {
	file := os.Stdin
	if c.File != "-" {
		var err error
		if file, err = os.Open(c.File); err != nil {
			return err
		}
		defer file.Close()
	}
	backup, err := store.ReadBackup(file)
	if err != nil {
		return fmt.Errorf("cannot restore %s: %w", c.File, err)
	}
	db, err := c.connect(ctx, log, createIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()

	log.Info("restoring", "file", c.File, "articles", backup.Articles, "taken", backup.TakenAt.Format(time.RFC3339))
	leftOut, err := db.Restore(ctx, backup)
	if err != nil {
		return fmt.Errorf("nothing was restored from %s into %s: %w", c.File, db.name, err)
	}
	if len(leftOut) > 0 {
		log.Warn("tables that are not Essence's own were left out", "tables", leftOut)
	}
	log.Info("restored", "articles", backup.Articles)
	return nil
}
