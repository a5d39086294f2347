"""Turns the text around the cursor into ranked suggestions and grey text."""
