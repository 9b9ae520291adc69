"""ROUGE, the oracle, intervals, positions and human ratings."""
