"""Other predictors, spelling checkers and model builders, behind Foretype's own calls."""
