"""Learning from many deals: a season's skill, luck and leaks, ratings, drills and charts."""
