"""The engine that every front end runs, and the owners that it wires together."""
