package main

import (
	"log/slog"
	"os"
	"strings"
	"time"
)

// Each setting is a flag and a variable. A command embeds the groups that it uses.

type logSettings struct {
	LogLevel  slog.Level `env:"ESSENCE_LOG_LEVEL" default:"info" help:"The least level logged: debug, info, warn or error."`
	LogFormat string     `env:"ESSENCE_LOG_FORMAT" default:"text" enum:"text,json" help:"How logs are written: text or json."`
}

func (s logSettings) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

type databaseSettings struct {
	DatabaseURL string `env:"DATABASE_URL" placeholder:"URL" help:"An outside Postgres, 15 or later. Without it Essence runs a private one."`
	DataDir     string `env:"ESSENCE_DATA_DIR" placeholder:"DIR" help:"Where the private Postgres lives. The default is the platform's usual place."`
}

type crawlSettings struct {
	AllowHosts []string      `env:"ESSENCE_ALLOW_HOSTS" placeholder:"HOST" help:"Private hosts and CIDR ranges that may be fetched, on any port."`
	HostDelay  time.Duration `env:"ESSENCE_HOST_DELAY" default:"1s" help:"The least time between requests to one host; 0s turns pacing off."`
}

type pipelineSettings struct {
	crawlSettings

	Pictures      bool          `env:"ESSENCE_PICTURES" default:"true" negatable:"" help:"Store a small copy of each top story's lead picture."`
	RetentionDays retentionDays `env:"ESSENCE_RETENTION_DAYS" default:"0" help:"Drop the full text of stories that have had no news for this many days, for good; 0 keeps it."`
}

type metricsSettings struct {
	MetricsToken string `env:"ESSENCE_METRICS_TOKEN" placeholder:"TOKEN" help:"The bearer token that opens /metrics. Without it they are closed."`
}

type publicSettings struct {
	BaseURL  string `env:"ESSENCE_BASE_URL" placeholder:"URL" help:"The public address, which may have a sub-path. The default follows the listen address."`
	Timezone string `env:"ESSENCE_TIMEZONE" placeholder:"ZONE" help:"Where a day begins, such as Europe/Rome. The default is the machine's."`
}

type siteSettings struct {
	publicSettings

	Listen    string `env:"ESSENCE_LISTEN" default:"127.0.0.1:8080" help:"The address to listen on."`
	Indexable bool   `env:"ESSENCE_INDEXABLE" help:"Let search engines index the site."`
}

type accessSettings struct {
	AdminPassword  string   `env:"ESSENCE_ADMIN_PASSWORD" placeholder:"PASSWORD" help:"The password of /admin. Without it one is generated, and printed at the first start."`
	ReaderPassword string   `env:"ESSENCE_READER_PASSWORD" placeholder:"PASSWORD" help:"Closes the whole site to those who do not know it."`
	TrustedProxies []string `env:"ESSENCE_TRUSTED_PROXIES" placeholder:"ADDRESS" help:"Addresses and CIDR ranges of reverse proxies, whose X-Forwarded-For tells apart those who guess at passwords."`
}

type mailSettings struct {
	SMTPServer   string `name:"smtp-server" env:"ESSENCE_SMTP_SERVER" placeholder:"HOST:PORT" help:"The mail server. Without it no mail is sent."`
	SMTPSecurity string `name:"smtp-security" env:"ESSENCE_SMTP_SECURITY" default:"starttls" enum:"starttls,tls,none" help:"How the mail server is reached: starttls, tls or none."`
	SMTPUsername string `name:"smtp-username" env:"ESSENCE_SMTP_USERNAME" placeholder:"NAME" help:"The account on the mail server, if it asks for one."`
	SMTPPassword string `name:"smtp-password" env:"ESSENCE_SMTP_PASSWORD" placeholder:"PASSWORD" help:"That account's password."`
	SMTPCAFile   string `name:"smtp-ca-file" env:"ESSENCE_SMTP_CA_FILE" placeholder:"FILE" help:"PEM certificates to trust for the mail server, in place of the machine's."`
	MailFrom     string `env:"ESSENCE_MAIL_FROM" placeholder:"ADDRESS" help:"The sender of mail, such as news@example.org."`
}

// unsetEmptySettings gives NAME= its default. Settings files and container templates are full of such lines.
func unsetEmptySettings() {
	for _, setting := range os.Environ() {
		if name, value, _ := strings.Cut(setting, "="); value == "" && strings.HasPrefix(name, "ESSENCE_") {
			_ = os.Unsetenv(name) // it fails only for a malformed name
		}
	}
}
