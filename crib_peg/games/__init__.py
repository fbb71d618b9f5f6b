"""A game in progress: its rules of order, its record and the program that plays."""
