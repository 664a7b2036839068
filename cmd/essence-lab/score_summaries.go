package main

type scoreSummariesCommand struct{}
