"""The one way to say no."""


class Refusal(ValueError):
    """A request that cannot be met. The message says why and what to do, and nothing has changed."""


class Unknown(Refusal):
    """A command or option that does not exist."""


class Stale(Refusal):
    """A button on a panel that no longer shows things as they are. The front end draws the panel again."""
