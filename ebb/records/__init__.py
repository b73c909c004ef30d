"""What a run leaves: its files, logs, journal and record, where each is stored, and reading them back."""
