"""One repository for SQLite and PostgreSQL."""
