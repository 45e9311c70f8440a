"""What the library raises and warns, with messages fit to show a student."""


class InputError(ValueError):
    """The data or a setting cannot be used; the message names the cause."""


class NoMinimizerError(ValueError):
    """No function attains the objective's infimum, or none gives the objective a finite value."""


class NotCertifiedWarning(UserWarning):
    """A fit was returned, but its certificate does not show it to be optimal."""
