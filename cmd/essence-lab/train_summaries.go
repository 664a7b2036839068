package main

type trainSummariesCommand struct{}
