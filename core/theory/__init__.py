"""The mathematics that the lessons show, a module a subject."""
