package mailer

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
)

// Security is how the connection to the mail server is protected.
type Security string

// The first two verify the server's certificate, and never fall back to plain text.
const (
	StartTLS  Security = "starttls"
	TLS       Security = "tls"
	PlainText Security = "none"
)

var usualPorts = map[Security]int{StartTLS: 587, TLS: 465, PlainText: 25}

// Server is the mail server that takes our mail.
type Server struct {
	Address            string // host or host:port
	Security           Security
	Username, Password string         // empty if it asks for none
	Authorities        *x509.CertPool // nil trusts the machine's
}

// sendTimeout bounds the wait for the server at each stage of sending.
const sendTimeout = 20 * time.Second

func (s Server) client() (*mail.Client, error) {
	host, port := strings.Trim(s.Address, "[]"), usualPorts[s.Security]
	if name, number, err := net.SplitHostPort(s.Address); err == nil {
		host = name
		port, _ = strconv.Atoi(number) // zero is refused below
	}
	if host == "" || strings.ContainsAny(host, "/@ ") || port < 1 || port > 65535 {
		return nil, errors.New("the mail server must be a host with or without a port, such as smtp.example.org:587")
	}
	options := []mail.Option{
		mail.WithPort(port), mail.WithTimeout(sendTimeout), mail.WithTLSPolicy(mail.TLSMandatory),
		mail.WithTLSConfig(&tls.Config{ServerName: host, RootCAs: s.Authorities, MinVersion: tls.VersionTLS12}),
	}
	switch s.Security {
	case TLS:
		options = append(options, mail.WithSSL())
	case PlainText:
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
	}
	if s.Username != "" {
		// Without TLS this chooses only among the methods that do not show the password.
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover), mail.WithUsername(s.Username), mail.WithPassword(s.Password))
	}
	return mail.NewClient(host, options...)
}

// message is a mail from us to one address, with no body yet.
func (m *Mailer) message(to, subject string) *mail.Msg {
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	msg.FromMailAddress(m.from)
	msg.ToMailAddress(&netmail.Address{Address: to})
	msg.Subject(subject)
	msg.SetGenHeader("Auto-Submitted", "auto-generated") // RFC 3834: no holiday replies
	// The library's own id would name this machine.
	msg.SetMessageIDWithValue(rand.Text() + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	return msg
}

// send hands a mail to the server. What goes wrong after the server has accepted it is no failure.
func (m *Mailer) send(ctx context.Context, msg *mail.Msg) error {
	if err := m.client.DialAndSendWithContext(ctx, msg); err != nil && !msg.IsDelivered() {
		return fmt.Errorf("%s did not take the mail: %w", m.client.ServerAddr(), err)
	}
	return nil
}

// worthRetrying is false when the server refused the mail for good, and when it went silent after
// the mail's last byte: it may have delivered that one.
func worthRetrying(err error) bool {
	refusal, ok := errors.AsType[*mail.SendError](err)
	if !ok {
		return true
	}
	const permanent = 500
	return refusal.ErrorCode() < permanent && (refusal.Reason != mail.ErrSMTPDataClose || refusal.IsTemp())
}
