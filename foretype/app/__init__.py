"""What every front end shares: the engine, the settings, and the user's files."""
