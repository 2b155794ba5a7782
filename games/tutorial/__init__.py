"""The group game's tutorial, its screening passages and its guide."""
