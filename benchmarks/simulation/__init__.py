"""Simulated crowds that play through the API. See docs/simulations.md."""
