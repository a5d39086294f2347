"""Documents and their files: reading, saving, and recovery after a crash."""
