package main

type trainStoriesCommand struct{}
