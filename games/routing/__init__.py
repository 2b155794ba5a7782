"""The workers' side of play: decide each changed document, and prepare what to ask next."""
