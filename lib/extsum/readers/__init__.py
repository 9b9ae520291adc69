"""One file format each, read into records."""
