package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"

	"essence/internal/mailer"
	"essence/internal/metrics"
	"essence/internal/pipeline"
	"essence/internal/store"
	"essence/web"
	"essence/web/access"
	"essence/web/admin"
)

// gateOptions checks the settings, and returns the options that follow from them.
func (s accessSettings) gateOptions() (access.Options, error) {
	opts := access.Options{ReaderPassword: s.ReaderPassword}
	if err := access.CheckPassword(s.AdminPassword); err != nil && s.AdminPassword != "" {
		return opts, fmt.Errorf("ESSENCE_ADMIN_PASSWORD: %w", err)
	}
	if err := access.CheckPassword(s.ReaderPassword); err != nil && s.ReaderPassword != "" {
		return opts, fmt.Errorf("ESSENCE_READER_PASSWORD: %w", err)
	}
	if s.ReaderPassword != "" && s.ReaderPassword == s.AdminPassword {
		return opts, errors.New("ESSENCE_READER_PASSWORD must differ from ESSENCE_ADMIN_PASSWORD, or every reader could change the site")
	}
	for _, typed := range s.TrustedProxies {
		typed = strings.TrimSpace(typed)
		proxies, err := netip.ParsePrefix(typed)
		if one, notOne := netip.ParseAddr(typed); notOne == nil {
			proxies, err = one.Prefix(one.BitLen())
		}
		if err != nil {
			return opts, fmt.Errorf("ESSENCE_TRUSTED_PROXIES takes addresses and ranges such as 127.0.0.1 or 172.16.0.0/12, not %q", typed)
		}
		opts.TrustedProxies = append(opts.TrustedProxies, proxies)
	}
	return opts, nil
}

// settleAdminPassword stores the setting or, if there has never been a password, makes one.
// That is printed and not logged, because logs are shipped and kept.
func (s accessSettings) settleAdminPassword(ctx context.Context, site web.Options) error {
	if s.AdminPassword != "" {
		return access.KeepPassword(ctx, site.Store, store.Admin, s.AdminPassword)
	}
	password, err := access.FirstPassword(ctx, site.Store)
	if password != "" {
		fmt.Printf("Admin password: %s\nIt opens %s, and is shown only this once. `essence password` makes another.\n", password, site.BaseURL.JoinPath("admin"))
	}
	return err
}

// guardedSite joins the reader's site and the admin pages behind their passwords. The figures have a token of their own.
func guardedSite(ctx context.Context, site web.Options, gateOptions access.Options, work *pipeline.Pipeline, post *mailer.Mailer, figures *metrics.Metrics) (http.Handler, error) {
	site.Admin = true
	gateOptions.Store, gateOptions.Site, gateOptions.Log = site.Store, web.Look(site), site.Log
	gate, err := access.New(ctx, gateOptions)
	if err != nil {
		return nil, err
	}
	desk := admin.New(admin.Options{
		Store: site.Store, Site: web.Look(site), Log: site.Log, Work: work, Discover: work.Crawler.Discover, Mailer: post,
		CodeVersion: pipeline.CodeVersion, TrackingBudget: pipeline.DefaultTrackingBudget,
	})
	site.Wrap = func(pages http.Handler) http.Handler { return figures.Wrap(gate.Guard(pages, desk)) }
	return web.New(site)
}
