"""The error that ends a command with status 2."""


class UsageError(Exception):
    """Its text is shown, so it holds nothing from the checked files."""
