"""The menus, and the commands behind their items."""
