"""What the front ends for other programs share."""
