"""Points to fit: the named datasets, and tables from a user's files."""
