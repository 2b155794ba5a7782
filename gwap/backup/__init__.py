"""A whole site in one zip file, which either kind of database can load."""
