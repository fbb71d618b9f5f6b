"""The search that gives advice: my best card against a belief, to the end of the deal."""
