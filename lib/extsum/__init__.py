"""Reproducible extractive summarization of long documents."""
