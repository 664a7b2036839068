package main

type feedsCheckCommand struct{}
