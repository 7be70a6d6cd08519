"""Plain words for languages, measures and failures, for readers who lack the manual."""

from __future__ import annotations

from ..scoring.measures import short_name
from ..scoring.phenomena import phenomenon_named
from ..scoring.results import MWE, Line
from .submissions import BROKEN, EMPTY, MISSING

ALL_LANGUAGES = "Average of all languages"
FAILURES = {MISSING: "not submitted", EMPTY: "empty file", BROKEN: "unusable file"}

_LANGUAGES = {
    "AR": "Arabic",
    "BG": "Bulgarian",
    "CS": "Czech",
    "DE": "German",
    "EGY": "Egyptian",
    "EL": "Greek",
    "EN": "English",
    "ES": "Spanish",
    "EU": "Basque",
    "FA": "Persian",
    "FR": "French",
    "GA": "Irish",
    "GRC": "Ancient Greek",
    "HE": "Hebrew",
    "HI": "Hindi",
    "HR": "Croatian",
    "HU": "Hungarian",
    "IT": "Italian",
    "JA": "Japanese",
    "KA": "Georgian",
    "LT": "Lithuanian",
    "LV": "Latvian",
    "MT": "Maltese",
    "NL": "Dutch",
    "PL": "Polish",
    "PT": "Portuguese",
    "RO": "Romanian",
    "SL": "Slovene",
    "SR": "Serbian",
    "SV": "Swedish",
    "TR": "Turkish",
    "UK": "Ukrainian",
    "ZH": "Chinese",
}


def language_title(language: str | None) -> str:
    if language is None:
        return ALL_LANGUAGES
    name = _LANGUAGES.get(language.upper())
    return f"{name} ({language})" if name else language


def measure_title(line: Line) -> str:
    if line.is_phenomenon:
        return f"{short_name(line).capitalize()} MWEs"
    subject = "All MWEs" if line.is_global else f"Category {line.name}"
    return subject if line.unit == MWE else f"{subject}, word by word"


def measure_meaning(line: Line) -> str:
    row = phenomenon_named(line.name) if line.is_phenomenon else None
    selection = f"Only MWEs that {row.meaning}. " if row else ""
    if line.unit == MWE:
        return f"{selection}An MWE is right if it has exactly the gold words (MWE-based score)."
    return "Each word shared with a gold MWE earns partial credit (token-based score)."
