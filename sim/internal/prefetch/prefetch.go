// Package prefetch asks the processor to fetch memory before it is needed. That changes no result, and never waits.
package prefetch

import "unsafe"

// Value fetches all of a value that is not empty.
func Value[T any](v *T) { lines(unsafe.Pointer(v), unsafe.Sizeof(*v)) }
