package main

// heapFloor is never touched, and so takes no memory. It spares a build the dozen
// collections that Go would make while the heap grows from its first 4 MB.
var heapFloor []byte

func init() { heapFloor = make([]byte, 24<<20) }
