class IllegalMove(ValueError):
    """The message says why, in a player's words."""


class MissingGame(ValueError):
    """No game with this slug is installed."""

    def __init__(self, slug: str, message: str) -> None:
        super().__init__(slug, message)
        self.slug, self.message = slug, message

    def __str__(self) -> str:
        return self.message


class MissingVersion(MissingGame):
    """The game is installed, but without the version of its rules that was asked for."""
