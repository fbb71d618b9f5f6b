"""From a question to its advice."""
