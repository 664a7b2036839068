package main

type extractCommand struct{}
