package source

// The limits on what is read, with sizes in units of 2^20 bytes. A release may raise them.
const (
	MaxSourceMB   = 16 // in one source file or table
	MaxBundleMB   = 64
	MaxDeckListMB = 1
	MaxRows       = 100_000 // in one table
)
