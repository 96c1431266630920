"""Copying the lessons to a student's directory, and merging later versions into that copy."""
