package main

type summarizeCommand struct{}
