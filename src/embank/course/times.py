"""The one reader of times of submission. All are returned in UTC, with no zone attached."""

import re
from datetime import UTC, datetime, tzinfo
from functools import cache, lru_cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from .hand_ins import TIMESTAMP, read_receipt_file

_NAMED_ZONE = re.compile(r"(.*[\dMm])\s+([A-Z][a-z]+(?:/[\w+-]+)+|[A-Z]{3,5})", re.DOTALL)
_GERMAN_MONTHS = (
    "Januar Jänner, Februar, März Mär Mrz, April, Mai, Juni, Juli, August, September, "
    "Oktober Okt, November, Dezember Dez"
)
_GERMAN_DAYS = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag Mo Di Mi Do Fr Sa So"


class _EnglishAndGerman(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, *_GERMAN_DAYS.split(), "um", "Uhr"]
    MONTHS = [
        (*english, *german.split())
        for english, german in zip(parser.parserinfo.MONTHS, _GERMAN_MONTHS.split(","), strict=True)
    ]


_PARSER = parser.parser(_EnglishAndGerman())


def read_timestamp(folder: Path, zone: tzinfo = UTC) -> datetime | None:
    """When the work in `folder` came in. Raises ValueError if timestamp.txt holds no date.

    `zone` is the course's. It only settles an abbreviation that several zones share, such as CST.
    """
    return parse_timestamp(read_receipt_file(folder / TIMESTAMP) or b"", zone)


@lru_cache(maxsize=4096)  # One run reads each several times.
def parse_timestamp(stamp: bytes, zone: tzinfo = UTC) -> datetime | None:
    """As in nbgrader, a timestamp that names no zone is in UTC."""
    text = stamp.decode("utf-8-sig").strip()
    return _parse(text, zone, implied=UTC, day_first=False) if text else None


def parse_local_time(text: str, zone: tzinfo, *, day_first: bool = False) -> datetime:
    """A time as an LMS shows it, in English or German. `day_first` is for 01/02/2027."""
    return _parse(text, zone, implied=zone, day_first=day_first)


def format_timestamp(moment: datetime) -> bytes:
    """The contents of a timestamp.txt, as nbgrader's exchange writes them."""
    return f"{moment:%Y-%m-%d %H:%M:%S.%f} UTC".encode()


def _parse(text: str, zone: tzinfo, *, implied: tzinfo, day_first: bool) -> datetime:
    # nbgrader's exchange can be set to write a zone's name, such as CEST or Europe/Berlin.
    named = _NAMED_ZONE.fullmatch(text)
    try:
        moment = _whole_date(named[1] if named else text, day_first)
        if not moment.tzinfo:
            moment = moment.replace(
                tzinfo=_zone_called(named[2], moment, zone) if named else implied
            )
        return moment.astimezone(UTC).replace(tzinfo=None)
    except (OverflowError, LookupError, OSError) as error:
        raise ValueError(f"'{text}' is no date") from error


def _whole_date(text: str, day_first: bool) -> datetime:
    """dateutil fills in what a text leaves out, so that a bare `12` would pass for a date."""
    text = re.sub(r"(UTC|GMT)(?=[+-])", "", text)  # dateutil would turn the sign of UTC+1
    if re.match(r"\d{4}", text):
        day_first = False
    elif re.search(r"\b\d\d?\.\d\d?\.\d\d", text):
        day_first = True
    first, second = (
        _PARSER.parse(text, default=default, dayfirst=day_first)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second:
        raise ValueError(f"'{text}' is no whole date")
    return first


def _zone_called(name: str, moment: datetime, preferred: tzinfo) -> tzinfo:
    if "/" in name or name in ("UTC", "GMT"):
        return ZoneInfo(name)
    if preferred.tzname(moment) == name:
        return preferred
    by_offset = {z.utcoffset(moment): z for z in _all_zones() if z.tzname(moment) == name}
    if len(by_offset) != 1:
        raise ValueError(f"{name} does not name one time zone")
    return by_offset.popitem()[1]


@cache
def _all_zones() -> list[ZoneInfo]:
    return [ZoneInfo(name) for name in available_timezones()]
