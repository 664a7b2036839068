package main

type scoreStoriesCommand struct{}
