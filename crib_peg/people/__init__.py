"""Profiles: what has been learnt of each named opponent."""
