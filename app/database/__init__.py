"""The database: which releases exist and which is live, their companies, keys and funds."""
