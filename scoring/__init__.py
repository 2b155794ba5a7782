"""Points, ranks and leaderboards. Knows no game."""
