"""Run the aggregator and the stopping rule over recorded judgments."""
