"""Dates, times and zones as people and spreadsheets write them. Nothing ambiguous is guessed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, time, timedelta, timezone, tzinfo
from typing import ClassVar
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from grader.errors import UsageError

END_OF_DAY = time.max  # the time of a date that was given without one

_EXAMPLE = "write it like 2026-10-27 17:00"
_NAMED_ZONE = re.compile(r"[\s\[(]+([A-Za-z]+/[A-Za-z][\w/+-]*)[\])]?$")
_OFFSET = re.compile(
    r"(?P<rest>.*\d:\d\d(?:[.,]\d+)?(?: ?[ap]\.?m\.?)?) ?"
    r"(?:(?:UTC|GMT)? ?(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?|Z|UTC|GMT)",
    re.IGNORECASE,
)
_ABBREVIATION = re.compile(r" ([A-Z]{1,4}T)$")
_TWO_NUMBERS = re.compile(r"(?<![\d:./-])(\d\d?)[/-](\d\d?)[/-]\d{2,4}")
_DOTTED = re.compile(r"(?<![\d.])\d\d?\. ?\d\d?\. ?\d{2,4}")
_WEEKDAY = re.compile(r"^(?:[^\d\s,]+, |[^\d\s]+ (?=\d\d? [^\d\s]{3,} \d{4}))")  # in any language
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")  # a spreadsheet's count of days, unformatted
_SERIAL_ZERO = datetime(1899, 12, 30)


class _Words(parser.parserinfo):
    """Moodle writes dates in its user's language: English, German, French, Spanish and so on."""

    MONTHS: ClassVar = [  # type: ignore[misc]
        tuple(names.split())  # type: ignore[misc]
        for names in (
            "jan january januar janvier enero gennaio janeiro januari",
            "feb february februar février febrero febbraio fevereiro februari",
            "mar march märz mrz mars marzo março maart",
            "apr april avril abril aprile",
            "may mai mayo maggio maio mei",
            "jun june juni juin junio giugno junho",
            "jul july juli juillet julio luglio julho",
            "aug august août agosto augustus",
            "sep sept september septembre septiembre settembre setembro",
            "oct october okt oktober octobre octubre ottobre outubro",
            "nov november novembre noviembre novembro",
            "dec december dez dezember décembre diciembre dicembre dezembro",
        )
    ]
    JUMP: ClassVar = [*parser.parserinfo.JUMP, "de", "um", "uhr", "à"]  # type: ignore[misc]


_PARSER = parser.parser(_Words())


def read_time(
    text: str, where: str, zone: tzinfo | None = None, day_first: bool | None = None
) -> datetime:
    """`zone` is for a time that names none. `where` starts any complaint."""
    clean = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
    try:
        clean, zone, abbreviation = _split_zone(clean, zone)
        moment = _local_time(clean, day_first).replace(tzinfo=zone)
        if abbreviation and abbreviation != moment.tzname():
            raise UsageError(f"{abbreviation} is not one zone; name it like America/New_York")
    except UsageError as error:
        raise UsageError(f"{where}: cannot read `{text}`: {error}") from error
    return moment


def read_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        for known in available_timezones():
            if known.lower() == name.lower():
                return ZoneInfo(known)
        raise UsageError(f"`{name}` is no time zone; name one like America/New_York") from error


def date_order(texts: Iterable[str]) -> bool | None:
    """Whether days come first, where dates such as 27/10/2026 among these settle it."""
    pairs = [(int(m[1]), int(m[2])) for text in texts if (m := _TWO_NUMBERS.search(text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def show_time(moment: datetime) -> str:
    clock = " %H:%M:%S" if moment.second else " %H:%M"
    return moment.strftime(f"%Y-%m-%d{'' if moment.time() == END_OF_DAY else clock} %Z").strip()


def _split_zone(text: str, zone: tzinfo | None) -> tuple[str, tzinfo | None, str | None]:
    if named := _NAMED_ZONE.search(text):
        text, zone = text[: named.start()], read_zone(named[1])
    if found := _OFFSET.fullmatch(text):  # not left to dateutil, which reads UTC+2 as UTC−2
        offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
        return found["rest"], timezone(-offset if found["sign"] == "-" else offset), None
    if text.upper().endswith((" UTC", " GMT")):
        return text[:-4], timezone.utc, None
    if (short := _ABBREVIATION.search(text)) and short[1] not in ("OCT", "SEPT"):
        return text[: short.start()], zone, short[1]
    return text, zone, None


def _local_time(text: str, day_first: bool | None) -> datetime:
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        moment = _SERIAL_ZERO + timedelta(seconds=seconds)
        return datetime.combine(moment, END_OF_DAY) if text.isdigit() else moment
    text = _WEEKDAY.sub("", text)
    if numbers := _TWO_NUMBERS.search(text):
        first, second = int(numbers[1]), int(numbers[2])
        if day_first is None and first != second and max(first, second) <= 12:
            raise UsageError(f"the day or the month may come first; {_EXAMPLE}")
    order = bool(day_first) if numbers else bool(_DOTTED.search(text))
    try:
        # What differs between two readings came from the default, and so was not written.
        one, other = (
            _PARSER.parse(text, default, dayfirst=order, tzinfos=_no_zone)
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
        )
    except (ValueError, OverflowError) as error:
        raise UsageError(_EXAMPLE) from error
    if one.date() != other.date():
        raise UsageError(f"it needs a year, a month and a day; {_EXAMPLE}")
    return one if one.hour == other.hour else datetime.combine(one, END_OF_DAY)


def _no_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise ValueError("a zone in a form that was not understood")
