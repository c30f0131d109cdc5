package syntax

// MaxFileMB bounds the size of a source file.
const MaxFileMB = 16
