"""The precomputed tables: what is in each, and how it is stored."""
