"""Who may do what: checks for an application to call, and a suite that tests it."""
