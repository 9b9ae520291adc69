"""This project's methods: predict which terms the summary will hold, then cover them.

Shapes: N sentences, T tokens, U distinct unigrams, P distinct bigrams, D width.
"""
