"""What every other package stands on: errors, files, stored settings, events and text ranges."""
