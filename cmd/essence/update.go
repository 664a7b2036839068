package main

type updateCommand struct{}
