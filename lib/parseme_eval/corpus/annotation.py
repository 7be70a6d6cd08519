"""Read the MWEs of a sentence from its MWE cells, and note the faults in those cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..diagnostics import ERROR, WARNING, quote
from ..model import MISSING, UNLABELED, CheckedMwe, Positions
from ..names import NOT_AN_MWE
from .categories import tidy_category
from .codes import MOST_MWES, NO_MWE, looks_like_tag, parse_cell
from .tags import BadTag, decode

Labels = list[tuple[int, str]]  # Each category that is written for an MWE, with its position.


class Remark(NamedTuple):
    position: int
    kind: str
    message: str
    severity: str = WARNING


class Annotation(NamedTuple):
    """What the MWE cells of a sentence say. Sentences with the same cells share one.

    `underscores` has the positions of `_`, whose meaning depends on the file. `begun_by_i` counts
    the MWEs whose first tag is one that should continue an MWE. A sentence `is_still_blind` if it
    was read from a blind file to be filled in, and has been given no MWE.
    """

    mwes: tuple[CheckedMwe, ...]
    underscores: Positions
    remarks: tuple[Remark, ...]
    begun_by_i: int = 0
    is_still_blind: bool = False


NO_ANNOTATION = Annotation((), (), ())
STILL_BLIND = NO_ANNOTATION._replace(is_still_blind=True)


def read_annotation(cells: Sequence[str], bio: bool) -> Annotation:
    if bio and any(map(looks_like_tag, cells)):
        return _read_tags(cells)
    if cells.count(NO_MWE) == len(cells):
        return NO_ANNOTATION
    return _read_codes(cells)


def _read_tags(cells: Sequence[str]) -> Annotation:
    try:
        mwes, begun_by_i = decode(cells)
    except BadTag as error:
        cell = cells[error.position].strip()
        message = str(error)
        if any(part[:1].isdecimal() for part in cell.split(";")):
            message = f"the sentence has both tags and codes such as {quote(cell)}; keep to one"
        return Annotation((), (), (Remark(error.position, "bad-tag", message, ERROR),))
    underscores: Positions = ()
    if MISSING in "".join(cells):
        underscores = tuple(at for at, cell in enumerate(cells) if cell.strip() == MISSING)
    checked = annotation_of(mwes)
    return Annotation(checked.mwes, underscores, checked.remarks, begun_by_i)


def _read_codes(cells: Sequence[str]) -> Annotation:
    words: dict[int, list[int]] = {}
    labels: dict[int, Labels] = {}
    underscores, remarks = [], []
    for position, cell in enumerate(cells):
        if cell == NO_MWE:
            continue
        try:
            codes = parse_cell(cell)
        except ValueError as error:
            remarks.append(Remark(position, "bad-code", str(error), ERROR))
            continue
        if not codes and cell.strip() == MISSING:
            underscores.append(position)
        for number, categories in codes:
            words.setdefault(number, []).append(position)
            for category in categories:
                labels.setdefault(number, []).append((position, category))
        if len(words) > MOST_MWES:
            return Annotation((), tuple(underscores), (*remarks, _too_many(position)))
    # A malformed cell may well have held the category that now seems to be missing.
    is_readable = not remarks
    mwes = []
    for number, positions in words.items():
        category, its_remarks = _category(number, positions, labels.get(number, []))
        if category != NOT_AN_MWE:
            mwes.append(CheckedMwe(tuple(positions), category))
        if is_readable:
            remarks += its_remarks
    return Annotation(tuple(mwes), tuple(underscores), tuple(remarks))


def annotation_of(mwes: Sequence[CheckedMwe]) -> Annotation:
    """Check MWEs that were not written as codes."""
    if not mwes:
        return NO_ANNOTATION
    if len(mwes) > MOST_MWES:
        return Annotation((), (), (_too_many(mwes[MOST_MWES].positions[0]),))
    remarks = []
    for positions, category in mwes:
        if category == UNLABELED:
            message = f"an MWE has no category and counts as {UNLABELED}; give it one, such as VID"
            remarks.append(Remark(positions[0], "no-category", message))
    kept = [mwe for mwe in mwes if mwe.category != NOT_AN_MWE]
    return Annotation(tuple(kept), (), tuple(remarks))


def _too_many(position: int) -> Remark:
    message = f"the sentence is over the limit of {MOST_MWES:,} MWEs; split it"
    return Remark(position, "too-many-mwes", message, ERROR)


def _category(number: int, words: list[int], labels: Labels) -> tuple[str, list[Remark]]:
    """Choose among the categories that are given for the MWE on these words."""
    start = words[0]
    if not labels:
        return UNLABELED, [_no_category(number, start)]
    position, written = labels[0]
    category = tidy_category(written)
    remarks = []
    if category == NOT_AN_MWE:
        message = (
            f"the words marked {quote(written)} count as no MWE, but the organisers' scorer would "
            'count them as one; remove their codes, and write "*" in a cell that has no other'
        )
        remarks.append(Remark(position, "not-an-mwe", message))
    elif category != written:
        message = (
            f"the category {quote(written)} is read as {quote(category)}, but the organisers' "
            f"scorer would count it apart; write {quote(category)}"
        )
        remarks.append(Remark(position, "category-spelling", message))
    if position != start:
        message = (
            f"MWE {number} has its category on a later word, where the organisers' scorer would "
            f"ignore it; write {quote(f'{number}:{category}')} on its first word"
        )
        remarks.append(Remark(position, "late-category", message))
    if len(labels) > 1 and (second := _second_category(number, words, labels)):
        remarks.append(second)
    return category, remarks


def _second_category(number: int, words: list[int], labels: Labels) -> Remark | None:
    """Find a later category that suggests one number for two MWEs."""
    first = tidy_category(labels[0][1])
    word_before = dict(zip(words[1:], words))
    labelled = {position for position, _ in labels}
    for position, other in labels[1:]:
        if tidy_category(other) != first:
            fault = f"has the categories {quote(first)} and {quote(other)}, and counts as the first"
        elif position > labels[0][0] and word_before[position] not in labelled:
            fault = f"has the category {quote(first)} again here, and counts as one MWE"
        else:  # Some systems write the category on every word.
            continue
        message = f"MWE {number} {fault}; keep one category, or give each MWE its own number"
        return Remark(position, "two-categories", message)
    return None


def _no_category(number: int, start: int) -> Remark:
    if number < 1:  # A model may mean "no MWE" by it.
        message = f'"{number}" is no MWE code, since numbers start at 1; write "*" for no MWE'
        return Remark(start, "bad-code", message, ERROR)
    message = (
        f"MWE {number} has no category, so it counts as {UNLABELED} and the organisers' "
        f'validator refuses it; write the category on this word, as in "{number}:VID"'
    )
    return Remark(start, "no-category", message)
