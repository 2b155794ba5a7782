"""What teaches and tests players in one language. See docs/languages.md."""
