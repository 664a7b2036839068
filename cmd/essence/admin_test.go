package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// operator is a browser's cookies.
type operator struct {
	*http.Client

	t *testing.T
}

func newOperator(t *testing.T) operator {
	jar, _ := cookiejar.New(nil) // it cannot fail
	return operator{&http.Client{Jar: jar}, t}
}

// submit posts a form, and reports whether the page that it leads to holds some words.
func (o operator) submit(address, form, words string) bool {
	o.t.Helper()
	answer, err := o.Post(address, "application/x-www-form-urlencoded", strings.NewReader(form))
	if err != nil {
		o.t.Fatal(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	return err == nil && strings.Contains(string(body), words)
}

func (o operator) signIn(site, password string) bool {
	o.t.Helper()
	return o.submit(site+"/admin/sign-in", "password="+url.QueryEscape(password), "Sign out")
}

var shownPassword = regexp.MustCompile(`Admin password: (\S+)`)

func TestRunningTheSiteFromItsAdminPages(t *testing.T) {
	essence := newProgram(t)
	server, site := essence.serve("serve")
	server.lines.Scan()
	password := shownPassword.FindStringSubmatch(server.lines.Text())
	me := newOperator(t)
	if status, _ := get(t, site+"/admin"); status != http.StatusForbidden || password == nil || !me.signIn(site, password[1]) {
		t.Fatalf("/admin gave a visitor %d, and the operator could not sign in by %q", status, server.lines.Text())
	}

	_, articles := startNewsroom(t, ferryStory(time.Now().Add(-3*time.Hour)))
	for _, article := range articles {
		if !me.submit(site+"/admin/feeds", "address="+url.QueryEscape(article), "Following ") {
			t.Fatalf("could not add the site of %s", article)
		}
	}
	var ferry int64
	eventually(t, "the three reports are one story", func() bool {
		stored := essence.export()
		if len(stored) == 3 && stored[0].Story == stored[1].Story && stored[0].Story == stored[2].Story {
			ferry = stored[0].Story
		}
		return ferry != 0
	})

	// Another process knows the session, and the first one's clusterer hears of its correction.
	_, other := essence.serve("serve", "--no-crawl")
	if !me.submit(fmt.Sprint(other, "/admin/story/", ferry, "/move"), "article=1", "Moved 1 article") {
		t.Fatal("the other process made no correction")
	}
	room, _ := startNewsroom(t, nil)
	later := ferryStory(time.Now().Add(-2 * time.Hour))[1]
	later.Outlet = "Valley Post"
	me.submit(site+"/admin/feeds", "address="+url.QueryEscape(room.Publish(later)), "")
	sizes := map[int64]int{}
	eventually(t, "a fourth report is clustered", func() bool {
		clear(sizes)
		for _, a := range essence.export() {
			if a.Story != 0 {
				sizes[a.Story]++
				sizes[0]++
			}
		}
		return sizes[0] == 4
	})
	if delete(sizes, 0); len(sizes) != 2 {
		t.Errorf("the stories have the sizes %v, want the two that the operator made", sizes)
	}

	reset := shownPassword.FindStringSubmatch(essence.run("password"))
	if me.submit(site+"/admin/poll", "", "due now") || me.signIn(site, password[1]) || !me.signIn(other, reset[1]) {
		t.Error("a reset should end the session and the old password, and start the new one")
	}
	choose := essence.command("password", "--choose")
	choose.Stdin = strings.NewReader("chosen by me\r\n")
	if output, err := choose.CombinedOutput(); err != nil || bytes.Contains(output, []byte("chosen by me")) || !me.signIn(site, "chosen by me") {
		t.Errorf("choosing a password gave %v and %q", err, output)
	}
	essence.refuses("8 to 256 characters", "password", "--choose")
}

func TestTheFirstPasswordIsPrintedOnceAndNeverLogged(t *testing.T) {
	essence := newProgram(t).with("ESSENCE_LOG_LEVEL=debug")
	var printed string
	var logs [2]bytes.Buffer
	var servers []process
	for i := range logs {
		servers = append(servers, essence.startLogging(&logs[i], "serve", "--no-crawl"))
	}
	for _, server := range servers {
		page(t, server.address(t), "/healthz") // it answers only after it has printed all
		if err := server.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		for server.lines.Scan() {
			printed += server.lines.Text() + "\n"
		}
		_ = server.Wait()
	}
	passwords := shownPassword.FindAllStringSubmatch(printed, -1)
	if logged := logs[0].String() + logs[1].String(); len(passwords) != 1 || logged == "" || strings.Contains(logged+essence.dump(), passwords[0][1]) {
		t.Errorf("two processes printed %q and logged %q", printed, logged)
	}
}

func TestPasswordsFromSettings(t *testing.T) {
	essence := newProgram(t).with("ESSENCE_ADMIN_PASSWORD=from a setting", "ESSENCE_TRUSTED_PROXIES=127.0.0.1, 10.0.0.0/8")
	essence.with("ESSENCE_ADMIN_PASSWORD=short").refuses("ESSENCE_ADMIN_PASSWORD: a password needs 8", "serve")
	essence.with("ESSENCE_READER_PASSWORD=short").refuses("ESSENCE_READER_PASSWORD: a password needs 8", "serve")
	essence.with("ESSENCE_READER_PASSWORD=from a setting").refuses("must differ", "serve")
	essence.with("ESSENCE_TRUSTED_PROXIES=nginx").refuses("ESSENCE_TRUSTED_PROXIES takes addresses", "serve")

	const token = "a-token-for-prometheus"
	_, site := essence.with("ESSENCE_READER_PASSWORD=family-only", "ESSENCE_METRICS_TOKEN="+token).serve("serve", "--no-crawl")
	if status, _ := get(t, site+"/feed.atom"); status != http.StatusUnauthorized {
		t.Errorf("the closed site gave %d", status)
	}
	page(t, site, "/healthz")
	page(t, strings.Replace(site, "//", "//reader:family-only@", 1), "/feed.atom")
	if status, _ := scrape(t, site+"/metrics", "Bearer "+token); status != http.StatusOK || !newOperator(t).signIn(site, "from a setting") {
		t.Errorf("the figures gave %d, or the operator cannot sign in", status)
	}
}
