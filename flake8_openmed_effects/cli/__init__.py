"""The `openmed-effects` command. Each subcommand is imported only when it runs."""
