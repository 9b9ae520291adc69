"""The published corpora, and the Parquet store that every stage reads."""
