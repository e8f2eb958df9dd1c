"""One module a kind of evidence, each giving one vector a company."""
