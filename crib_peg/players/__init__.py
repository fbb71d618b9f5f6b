"""Everything that can keep and play cards, behind the one `Player` protocol."""
