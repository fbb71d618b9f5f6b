"""The sentences that say why."""
