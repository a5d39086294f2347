"""The prediction engine: text in, suggestions and edits out."""
