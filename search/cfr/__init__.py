"""The solver: whole strategies by regret minimisation, and their exact values."""
