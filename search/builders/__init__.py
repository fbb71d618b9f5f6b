"""Build the tables that need the solver or the search."""
