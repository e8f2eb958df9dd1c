"""The service: HTTP routes, funds, the database, the web page and the command line."""
