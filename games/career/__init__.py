"""What brings a player back: streaks, ranks, badges, news, the daily case, and their account."""
