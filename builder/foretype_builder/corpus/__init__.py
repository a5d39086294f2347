"""The readers: files as people have them in, prose and count lists out."""
