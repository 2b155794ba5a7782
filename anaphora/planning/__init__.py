"""How accurate further judgments should make a corpus. See docs/planner.md."""
