"""A review: the verdicts on some deals, listed and summed up."""
