"""Sentences, words and budgets: what every method shares."""
