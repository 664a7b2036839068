package main

type workerCommand struct{}
