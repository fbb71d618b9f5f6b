"""Reviewing records and typed deals: reading them, and pricing each choice."""
