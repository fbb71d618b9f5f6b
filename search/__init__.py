"""Finding the best choice. The modules here say what a deal's end is worth to every method."""
