// Package testheap is imported, for its effect alone, by tests that make many small runs or sites. Their heap would stay near
// Go's first 4 MB, where the collector runs so often that it takes up to two fifths of their time.
package testheap

// Floor is never touched, and so takes no memory. The collector waits until as much again has been allocated.
var Floor = make([]byte, 64<<20)
