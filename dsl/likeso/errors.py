"""The one error for bad input."""


class LikesoError(ValueError):
    """Something is wrong with what the user gave. The message names the cause and the fix."""
