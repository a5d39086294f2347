"""The commands of ``foretype-model``, one to a file."""
