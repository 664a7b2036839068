package main

type scorePagesCommand struct{}
