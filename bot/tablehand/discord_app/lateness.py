"""How long ago Discord made an interaction, on a host whose clock may be wrong."""

import discord

ANSWER_WITHIN_SECONDS = 3
DOUBTFUL_AFTER_SECONDS = 2
"""From this age, Discord may have told the user that the command failed, so it must be asked before anything runs."""


class Lateness:
    def __init__(self) -> None:
        self._clock_error = 0.0

    def of(self, interaction: discord.Interaction[discord.Client]) -> float:
        """Its age in seconds. Nothing arrives before it is made, so a negative age corrects the clock."""
        apparent = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        self._clock_error = min(self._clock_error, apparent)
        return apparent - self._clock_error

    def was_in_time(self, age: float) -> None:
        """Discord took an answer to an interaction of this age. If that is too old to be true, the clock is fast."""
        if age > ANSWER_WITHIN_SECONDS:
            self._clock_error += age
