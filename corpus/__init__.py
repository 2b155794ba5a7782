"""Projects, documents, what people said of them, and what that adds up to."""
