"""Sentences to vectors, with pretrained transformers."""
