package main

import (
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"essence/internal/mailer"
	"essence/internal/pipeline"
	"essence/internal/store"
	"essence/web"
)

// newMailer returns nil when no mail server is set.
func (s mailSettings) newMailer(site web.Options) (*mailer.Mailer, error) {
	if s.SMTPServer == "" {
		return nil, nil
	}
	server := mailer.Server{
		Address: s.SMTPServer, Security: mailer.Security(s.SMTPSecurity), Username: s.SMTPUsername, Password: s.SMTPPassword,
	}
	if s.SMTPCAFile != "" {
		pem, err := os.ReadFile(s.SMTPCAFile)
		if err != nil {
			return nil, fmt.Errorf("cannot read ESSENCE_SMTP_CA_FILE: %w", err)
		}
		if server.Authorities = x509.NewCertPool(); !server.Authorities.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("ESSENCE_SMTP_CA_FILE must hold PEM certificates, and %s has none", s.SMTPCAFile)
		}
	}
	post, err := mailer.New(mailer.Options{Store: site.Store, Site: web.Look(site), Server: server, From: s.MailFrom, Log: site.Log})
	if err != nil {
		return nil, fmt.Errorf("check ESSENCE_SMTP_SERVER and ESSENCE_MAIL_FROM: %w", err)
	}
	return post, nil
}

// newMailerWithoutSite is newMailer for a command that does not listen, and so must be told where the site is.
func (s mailSettings) newMailerWithoutSite(public publicSettings, db *store.Store, log *slog.Logger) (_ *mailer.Mailer, err error) {
	if s.SMTPServer != "" && public.BaseURL == "" {
		return nil, errors.New("mail links to the site: set ESSENCE_BASE_URL to its address, such as http://127.0.0.1:8080")
	}
	site := web.Options{Store: db, Log: log}
	if site.BaseURL, err = public.baseURL(""); err != nil {
		return nil, err
	}
	if site.Location, err = public.location(); err != nil {
		return nil, err
	}
	return s.newMailer(site)
}

func mailChores(post *mailer.Mailer) []pipeline.Chore {
	if post == nil {
		return nil
	}
	return []pipeline.Chore{{Name: "mail", Every: time.Minute, Do: post.SendDue}}
}
