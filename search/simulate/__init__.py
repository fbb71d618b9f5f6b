"""Dealing and playing many random deals at once."""
