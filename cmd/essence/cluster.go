package main

type clusterCommand struct{}
