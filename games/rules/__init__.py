"""Each game's rules: how its task is shown, and how its answer is read and recorded."""
