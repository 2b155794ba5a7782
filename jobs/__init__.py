"""Background jobs whose state lives in the database, and events on their way to sockets."""
