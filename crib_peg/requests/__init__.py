"""From what a user or a program gave to a typed, checked question. It loads nothing heavy."""
