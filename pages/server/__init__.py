"""What stands before the pages: starting the server, and who gets in."""
