"""What is stored: the SQLite store, the catalogue, and files going in and out."""
