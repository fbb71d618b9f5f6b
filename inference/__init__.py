"""The opponent: their styles, and the belief over their hand."""
