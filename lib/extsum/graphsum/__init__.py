"""Topic-GraphSum (Cui, Hu and Liu 2020).

Shapes: B documents, N sentences, K topics, V vocabulary, H heads, D width.
"""
