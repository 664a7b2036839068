package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"golang.org/x/term"

	"essence/web/access"
)

type passwordCommand struct {
	databaseSettings

	Choose bool `help:"Type the new password, or pipe it in, rather than have one generated."`
}

// Run asks for no context, so that Ctrl-C at the prompt just ends it.
func (c *passwordCommand) Run(log *slog.Logger) (err error) {
	password := access.NewPassword()
	if c.Choose {
		if password, err = readPassword(); err != nil {
			return err
		}
	}
	if err := access.CheckPassword(password); err != nil {
		return err
	}
	ctx := context.Background()
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := access.ResetPassword(ctx, db.Store, password); err != nil {
		return err
	}
	if !c.Choose {
		fmt.Println("Admin password:", password)
	}
	fmt.Fprintln(os.Stderr, "The admin password is changed, and every admin session has ended.")
	if os.Getenv("ESSENCE_ADMIN_PASSWORD") != "" {
		fmt.Fprintln(os.Stderr, "ESSENCE_ADMIN_PASSWORD will replace it at the next start, unless you unset that.")
	}
	return nil
}

// readPassword asks twice at a terminal, and otherwise reads standard input.
func readPassword() (string, error) {
	input := int(os.Stdin.Fd())
	if !term.IsTerminal(input) {
		piped, err := io.ReadAll(io.LimitReader(os.Stdin, 4<<10))
		return strings.Trim(string(piped), "\uFEFF\r\n"), err
	}
	// In raw mode Ctrl-C is a key, so the terminal gets its echo back.
	before, err := term.MakeRaw(input)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(input, before) }()
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "")
	password, err := terminal.ReadPassword("New admin password: ")
	if err != nil {
		return "", errors.New("nothing was changed")
	}
	if again, _ := terminal.ReadPassword("Once more: "); again != password {
		return "", errors.New("the two differ, so nothing was changed")
	}
	return password, nil
}
