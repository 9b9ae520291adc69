"""Speed and memory. Nothing here is a test: `make bench` runs it, and docs/performance.md shows the results."""
