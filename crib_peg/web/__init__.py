"""The page that `crib-peg serve` opens, and the routes behind it."""
