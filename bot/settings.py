"""The operator's settings, from the environment or a .env file in the working directory."""

import re
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class CannotStart(Exception):
    """The message is one plain sentence for the operator."""


def data_folder() -> Path:
    return user_data_path("bowshot", appauthor=False)


class Settings(BaseSettings):
    # Windows editors put a byte-order mark before the first name.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    bowshot_database: Path = Field(default_factory=lambda: data_folder() / "bowshot.db")
    # There is no DEBUG: at that level discord.py and aiosqlite log tokens and what people typed.
    bowshot_log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("bowshot_log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.strip().upper()

    @property
    def database(self) -> Path:
        return self.bowshot_database.expanduser().absolute()

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ")
        if not token:
            raise CannotStart(
                "DISCORD_TOKEN is not set; put your bot's token in the environment or in a .env file."
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise CannotStart("DISCORD_TOKEN holds a space or a character that no token has; copy it again.")
        return token


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise CannotStart(f"{str(first['loc'][0]).upper()} is wrong: {first['msg']}.") from None
    except UnicodeDecodeError:
        raise CannotStart("The .env file is not UTF-8 text; save it again as UTF-8.") from None
    except OSError as error:
        raise CannotStart(f"The .env file cannot be read: {error.strerror}.") from None
