"""Positions to practise: my own errors and fresh ones, with the missed ones coming back."""
