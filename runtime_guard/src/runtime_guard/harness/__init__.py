"""An offline adversarial suite for the last policy check before an agent dispatches."""
