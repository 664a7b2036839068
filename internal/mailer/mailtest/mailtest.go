// Package mailtest runs a real SMTP server on loopback, and reads the mail that it takes.
package mailtest

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"mime"
	"mime/multipart"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"essence/internal/mailer"
)

// The account that a server with TLS asks for.
const (
	Username = "essence"
	Password = "p@ss word"
)

// Server is a running mail server, which stops when the test ends.
type Server struct {
	mailer.Server // how to reach it

	Certificate *x509.Certificate

	t     testing.TB
	mu    sync.Mutex
	inbox []Message
	fault Fault
}

// Fault is a way for the server to fail.
type Fault int

// The faults.
const (
	None      Fault = iota
	Busy            // asks for the mail again later
	NoMailbox       // refuses the recipient for good
	HangsUp         // takes the mail, and drops the connection without saying so
)

// Message is a mail that the server took.
type Message struct {
	Recipients []string // in the envelope
	Header     mail.Header
	Subject    string
	Text, HTML string
}

// Start listens on a free loopback port.
func Start(t testing.TB, security mailer.Security) *Server {
	t.Helper()
	lender := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	lender.Close()
	secured := &tls.Config{Certificates: lender.TLS.Certificates}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}

	s := &Server{t: t, Certificate: lender.Certificate()}
	s.Server = mailer.Server{Address: listener.Addr().String(), Security: security, Authorities: x509.NewCertPool()}
	s.Authorities.AddCert(s.Certificate)
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: conn, signedIn: security == mailer.PlainText}, nil
	}))
	server.ErrorLog = log.New(io.Discard, "", 0) // tests make connections fail on purpose
	if security != mailer.PlainText {
		server.TLSConfig, s.Username, s.Password = secured, Username, Password
	}
	if security == mailer.TLS {
		listener = tls.NewListener(listener, secured)
	}
	go server.Serve(listener) //nolint:errcheck // it returns only when closed
	t.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return s
}

// Fail makes the server fail in the given way from now on.
func (s *Server) Fail(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = fault
}

func (s *Server) failing() Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fault
}

// Collect returns the mail that has come since the last call.
func (s *Server) Collect() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	inbox := s.inbox
	s.inbox = nil
	return inbox
}

type session struct {
	server     *Server
	conn       *smtp.Conn
	signedIn   bool
	recipients []string
}

func (s *session) Reset()                   { s.recipients = nil }
func (s *session) Logout() error            { return nil }
func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, username, password string) error {
		if s.signedIn = username == Username && password == Password; !s.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.server.failing() == NoMailbox {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}
	s.recipients = append(s.recipients, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	if s.server.failing() == Busy {
		return &smtp.SMTPError{Code: 451, Message: "try again later"}
	}
	message, err := parse(raw)
	if err != nil {
		s.server.t.Errorf("cannot read a mail: %v\n%s", err, raw)
	}
	message.Recipients = s.recipients
	s.server.mu.Lock()
	s.server.inbox = append(s.server.inbox, message)
	s.server.mu.Unlock()
	if s.server.failing() == HangsUp {
		return s.conn.Conn().Close()
	}
	return nil
}

// parse leaves the body of a mail with only one part as it was sent.
func parse(raw []byte) (m Message, err error) {
	parsed, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return m, err
	}
	m.Header = parsed.Header
	if m.Subject, err = new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject")); err != nil {
		return m, err
	}
	kind, params, err := mime.ParseMediaType(m.Header.Get("Content-Type"))
	if err != nil {
		return m, err
	}
	if kind != "multipart/alternative" {
		body, err := io.ReadAll(parsed.Body)
		m.Text = string(body)
		return m, err
	}
	parts := multipart.NewReader(parsed.Body, params["boundary"])
	for _, into := range []*string{&m.Text, &m.HTML} { // the richest comes last
		part, err := parts.NextPart()
		if err != nil {
			return m, err
		}
		body, err := io.ReadAll(part)
		if err != nil {
			return m, err
		}
		*into = strings.ReplaceAll(string(body), "\r\n", "\n")
	}
	return m, nil
}
