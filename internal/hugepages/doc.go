// Package hugepages asks Linux, on being imported, for huge pages under the heap of a short run.
// Touching that heap 4 KiB at a time would make the run a quarter longer.
//
// It imports only what the runtime needs anyway, so it starts before the libraries do.
// Their tables then lie in huge pages too, and its one collection has nothing to scan.
package hugepages
