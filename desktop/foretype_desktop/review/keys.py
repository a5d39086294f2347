"""The review's keys. None of them types, so the user can always type over a finding instead."""

NEXT, KEEP, ADD, READ, SURE_FIXES = "F7", "F8", "F9", "F5", "Shift+F8"
