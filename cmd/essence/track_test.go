package main

import (
	"strings"
	"testing"

	"essence/internal/newsroom"
)

func TestTrackingFromTheCommandLine(t *testing.T) {
	room, err := newsroom.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(room.Close)
	publish := func(title, text string) string {
		return room.Publish(newsroom.Article{Outlet: "Valley Post", Title: title, Text: text})
	}
	seed := publish("Fire destroys Arden sawmill",
		"A fire destroyed the Kestrel sawmill in Arden on Monday night, the fire brigade said.\n\nForty firefighters kept the flames from the timber yard beside the Kestrel sawmill.")
	sequel := publish("Arden sawmill fire blamed on wiring",
		"Faulty wiring caused the fire that destroyed the Kestrel sawmill in Arden, the fire brigade said on Tuesday.\n\nFirefighters saved the timber yard, and the sawmill's owner plans to rebuild.")
	other := publish("Choir wins regional prize", "A school choir took first place at a singing contest on Sunday, its conductor said.")

	essence := newProgram(t)
	stdout, progress, err := essence.try("track", seed)
	if err != nil || !strings.Contains(stdout, "kept 1 besides the seed") || !strings.Contains(progress, "kept       "+sequel) {
		t.Fatalf("track gave %v, printed %q and showed %q", err, stdout, progress)
	}
	if stored := essence.export(); len(stored) != 2 || stored[0].Story != stored[1].Story || len(room.Requests(other)) != 0 {
		t.Errorf("stored %+v, want one story of two articles and no request for the third", stored)
	}

	essence.refuses("nothing at this address", "track", seed+"-typo")
	essence.refuses("from 1 to 500", "track", "--pages=501", seed)
	essence.with("ESSENCE_ALLOW_HOSTS=").refuses("ESSENCE_ALLOW_HOSTS", "track", other)
	if list := essence.run("track"); !strings.Contains(list, "watching") || strings.Count(list, "http://") != 1 {
		t.Errorf("the list is %q, want the one tracking that started", list)
	}
	essence.run("track", "--stop", "1")
	essence.refuses("no such tracking", "track", "--stop", "1")
}
