"""Refusing a file that is no campaign, or not one that this version reads."""

from pathlib import Path

from .failures import not_a_campaign, refusal
from .schema import APPLICATION_ID, FORMAT


def check_is_file(path: Path) -> None:
    if not path.is_file():
        raise refusal(f"{path} is not a file. Give the path of a campaign file.")


def check_header(path: Path, application: int, version: int) -> None:
    if application != APPLICATION_ID or version < 1:
        raise not_a_campaign(path)
    if version > FORMAT:
        raise refusal(
            f"{path} is a campaign of format {version}, from a newer version; this one reads up "
            f"to format {FORMAT}. Upgrade wilddie-widget to open it."
        )
