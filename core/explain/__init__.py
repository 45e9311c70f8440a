"""Sentences and numbers made from a fit."""
