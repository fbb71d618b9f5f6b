"""Cards, plays and scores as people write them."""
