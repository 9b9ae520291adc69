"""The systems that the papers compare themselves with."""
