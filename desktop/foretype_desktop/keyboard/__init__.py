"""The on-screen keyboard. It is imported only when it is first shown."""
