"""Errors whose message is written for the user. Anything else that is raised is a bug."""


class PeermapError(Exception):
    """The command line prints the message alone; the API sends it as a problem's detail."""


class DataError(PeermapError):
    """A data file cannot be used as it is."""


class QueryError(PeermapError):
    """The release cannot answer the question as it was put."""


class ReleaseError(PeermapError):
    """A release is missing, damaged or of a newer format."""
