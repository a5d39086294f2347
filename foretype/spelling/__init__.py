"""The noisy channel: which words a string may be a slip of, and how likely each slip is."""
