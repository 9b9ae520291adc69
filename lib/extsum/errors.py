"""The error that users are meant to read."""


class ExtsumError(ValueError):
    """A fault in the input or the settings. Its message says what is wrong, with no need of a traceback."""
