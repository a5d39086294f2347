"""From the text around the caret to ranked suggestions, corrections and findings."""
