"""What is kept, in SQLite. Each module is plain functions of a connection, run by `Database`."""
