package main

type factsCommand struct{}
