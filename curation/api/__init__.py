"""The REST API under /api/desk/. The desk's own forms are sent to it too."""
