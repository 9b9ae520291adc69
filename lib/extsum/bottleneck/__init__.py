"""Information Bottleneck summarization (Ju et al. 2021)."""
