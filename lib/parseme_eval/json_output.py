"""What the JSON documents of all commands have in common."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from .counts import Counts
from .diagnostics import MISLEADING, Finding
from .version import JSON_FORMAT

Fields = dict[str, Any]

SCORE_KEYS = ("precision", "recall", "f1")


def document(fields: Mapping[str, Any], signature: str, warnings: Iterable[Finding]) -> Fields:
    listed = [
        {"file": each.file, "line": each.line, "kind": each.kind, "message": each.message}
        for each in warnings
    ]
    return {"format": JSON_FORMAT, "signature": signature, **fields, "warnings": listed}


def format_document(fields: Mapping[str, Any], signature: str, warnings: Iterable[Finding]) -> str:
    text = json.dumps(document(fields, signature, warnings), indent=2, ensure_ascii=False)
    # Inside the strings, escape what could mislead on a terminal. Only the layout has raw newlines.
    return re.sub(rf"(?!\n){MISLEADING}", lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def counts_fields(counts: Counts) -> Fields:
    return {key: getattr(counts, key) for key in (*Counts._fields, *SCORE_KEYS)}
