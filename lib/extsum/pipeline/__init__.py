"""The DVC pipeline: its settings, its notebook runner and the work of each stage."""
