"""A tree in words, with the names and units of the table that it was fitted to."""
