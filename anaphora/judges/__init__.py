"""Several machine judges, weighed into the one voice that an aggregator hears.

docs/judges.md describes the model.
"""
