"""A booking agent's server: tools for the model, and confirmation for the desk."""
