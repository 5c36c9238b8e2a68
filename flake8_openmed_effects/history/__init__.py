"""What has changed since a git revision."""
