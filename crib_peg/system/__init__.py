"""What crib-peg needs of the operating system, the same on every platform."""
