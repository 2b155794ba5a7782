"""Paid studies: workers from Prolific or Mechanical Turk play the group game."""
