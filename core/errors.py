"""What the library raises and warns, with messages fit to show a student."""


class InputError(ValueError):
    """The data or a setting cannot be used; the message names the cause."""


class NoMinimizerError(ValueError):
    """The objective has an infimum that no function attains."""


class NotCertifiedWarning(UserWarning):
    """A fit was returned, but its certificate does not show it to be optimal."""
