"""The stages of a build, a file for each. ``foretype_builder.build`` wires them."""
