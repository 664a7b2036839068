package main

type scoreFactsCommand struct{}
