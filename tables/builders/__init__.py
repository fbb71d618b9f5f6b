"""Build the tables that need only the rules."""
