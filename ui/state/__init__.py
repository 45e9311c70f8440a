"""A page's state: its keys, and their forms in a link and in the tab's storage."""
