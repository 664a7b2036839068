package main

type trainWordsCommand struct{}
