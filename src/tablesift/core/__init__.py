"""The data that all packages share, and the plumbing for files and processes. It knows no document format."""
