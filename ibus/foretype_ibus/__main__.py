"""``python -m foretype_ibus``, which is how IBus starts an installed copy."""

from foretype_ibus.cli import main

if __name__ == "__main__":  # the boost's process imports this module too
    main()
