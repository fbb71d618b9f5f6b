"""Which four cards to keep."""
