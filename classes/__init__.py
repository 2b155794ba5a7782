"""A teacher's class: its pupils, its figures and its timed rounds."""
