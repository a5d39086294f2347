"""Text itself: its bytes, its tokens and the rules of its language."""
