"""What the environment may set. Each field is read from PEERMAP_ and its name in capitals."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from models.errors import PeermapError

POLL_SECONDS = 0.25  # how often a server asks the database for the live release and the keys
_Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PEERMAP_", env_ignore_empty=True, frozen=True)

    home: _Folder = Path("~/.peermap")
    database_url: SecretStr | None = None  # SQLite in `home` if unset
    rate_limit: PositiveInt = 2000  # requests a second, for each key at each worker

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            faults = (f"PEERMAP_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
            raise PeermapError(" ".join(faults)) from None

    @property
    def cache(self) -> Path:
        """Where training keeps encoded text."""
        return self.home / "cache"
