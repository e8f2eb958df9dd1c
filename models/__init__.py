"""What training and serving share: companies, views, lenses, ranking and the release format."""
