"""The shipped tables, their format, and the builders that need only the rules. Internal."""
