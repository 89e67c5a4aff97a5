"""Settings from the environment, or from `.env` in the current folder."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

ChatMode = Literal["off", "mentions", "inline"]
"""Which of Discord's messages are read for rolls: none; DMs and mentions of the bot; or all."""


def data_folder() -> Path:
    return user_data_path("tablehand", appauthor=False)


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    tablehand_db: Path = Field(default_factory=lambda: data_folder() / "bot.db")
    tablehand_log: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    tablehand_chat: Annotated[ChatMode, BeforeValidator(lambda typed: typed.strip().lower())] = "mentions"

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @property
    def database(self) -> Path:
        return self.tablehand_db.expanduser()
