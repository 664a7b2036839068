package main

type trackCommand struct{}
