"""Pair gold and predicted sentences by order, and refuse a prediction that is out of step."""

from __future__ import annotations

from collections.abc import Iterator

from ..corpus.reading import Pairs
from ..diagnostics import ERROR, Diagnostics, Finding, counted
from ..model import Answer, CheckedSentence
from .differences import warn_of_lemmas
from .fitting import Misfit, fit, fit_answer, with_golds_words

SentencePair = tuple[CheckedSentence, CheckedSentence]
Misfits = dict[int, Misfit]  # By the number of the sentence.

MOST_PAIRS_OF_MWES = 250_000  # The fuzzy matcher weighs each gold MWE against each predicted one.
FEWEST_TO_BE_RESPELT_THROUGHOUT = 10


def align(pairs: Pairs, diagnostics: Diagnostics, checks_lemmas: bool) -> Iterator[SentencePair]:
    """Yield each gold sentence with its prediction, which now has gold's words and lemmas.

    Messages on other words wait until both sides have ended, since only then is their cause known.
    """
    misfits: Misfits = {}
    last_pair: SentencePair | None = None
    for number, (gold, pred) in enumerate(pairs, 1):
        if gold is None or pred is None:
            fewer, more = number - 1, number + sum(1 for _ in pairs)
            if last_pair and (extra := gold or pred):
                gold_count, count = (more, fewer) if gold else (fewer, more)
                diagnostics.record(_miscount(gold_count, count, last_pair, extra, misfits))
            return
        last_pair = gold, pred
        if pred.mwes and len(gold.mwes) * len(pred.mwes) > MOST_PAIRS_OF_MWES:
            message = (
                f"the sentence has {len(pred.mwes):,} MWEs here and {len(gold.mwes):,} at "
                f"{gold.file}:{gold.line}, whose product is over the limit of "
                f"{MOST_PAIRS_OF_MWES:,}, or 500 on each side; split it, or predict fewer MWEs"
            )
            diagnostics.error(pred.file, pred.line, "too-many-mwes", message)
        if checks_lemmas and pred.mwes and pred.lemmas != gold.lemmas:
            warn_of_lemmas(gold, pred, diagnostics)
        if isinstance(pred, Answer):
            pred = fit_answer(gold, pred)
        elif pred.forms != gold.forms or pred.empty_nodes != gold.empty_nodes:
            pred, misfits[number] = fit(gold, pred)
        elif pred.lemmas != gold.lemmas:
            pred = with_golds_words(gold, pred)
        yield gold, pred
    if last_pair:
        for finding in _judge(last_pair[1].file, number, misfits):
            diagnostics.record(finding)


def _judge(file: str, count: int, misfits: Misfits) -> Iterator[Finding]:
    """The messages on a prediction that has gold's `count` of sentences."""
    unrelated = [each for each in misfits.values() if each.is_another and not each.is_as_long]
    if len(unrelated) > max(count / 2, 1):
        message = (
            f"{len(unrelated)} of {count} sentences are unlike gold's, so this seems to be "
            f"another text: there is {unrelated[0].quotes}; predict the same language and split, "
            "with the sentences in gold's order"
        )
        yield Finding(file, unrelated[0].line, "other-text", message, ERROR)
        return
    respelt = sum(each.is_respelt for each in misfits.values())
    is_respelt_throughout = respelt > count / 2 and respelt >= FEWEST_TO_BE_RESPELT_THROUGHOUT
    # Sentences that share most of their words can still be seen to have changed places.
    changed = [each for each in misfits.values() if each.text != each.gold_text]
    lacking, misplaced = {each.gold_text for each in changed}, {each.text for each in changed}
    advice = _advice(misfits)
    for number, each in misfits.items():
        has_changed_places = each.text in lacking and each.gold_text in misplaced
        if has_changed_places or (each.is_another and not is_respelt_throughout):
            fault = f"this is not gold's sentence {number}: there is {each.quotes}"
            yield Finding(file, each.line, "sentence-order", f"{fault}; {advice}", ERROR)
        else:
            yield from each.findings


def _miscount(
    gold_count: int, count: int, last_pair: SentencePair, extra: CheckedSentence, misfits: Misfits
) -> Finding:
    """The error for a `count` of sentences that is not gold's. `extra` is the first too many."""
    gold, pred = last_pair
    shared = min(gold_count, count)
    shorter, line = ("gold", extra.line) if count > gold_count else ("the prediction", pred.line)
    goes_on = f"{extra.file}:{extra.line}"
    where = f"{shorter} ends after sentence {shared}, and the other goes on at {goes_on}"
    advice = _advice(misfits)
    if _ends_inside_a_sentence(misfits, count):
        line = misfits[count].line
        where = f"the prediction ends inside sentence {count}, which is {misfits[count].quotes}"
        advice = "was it written in full?"
    elif number := _first_out_of_step(misfits, shared):
        first = misfits[number]
        line = first.line
        where = f"they go out of step at sentence {number}, which is {first.quotes}"
        if first.text.startswith(first.gold_text) or first.gold_text.startswith(first.text):
            where += "; one file seems to have lost a blank line here, or to have one too many"
    fault = f"{counted(count, 'sentence')} here, but {gold_count} in {gold.file}"
    return Finding(pred.file, line, "sentence-count", f"{fault}; {where}; {advice}", ERROR)


def _ends_inside_a_sentence(misfits: Misfits, count: int) -> bool:
    """Whether the prediction keeps in step, and its last sentence is only the start of gold's."""
    if count not in misfits or any(each.is_another for each in misfits.values()):
        return False
    last = misfits[count]
    return not last.is_as_long and last.gold_text.startswith(last.text)


def _advice(misfits: Misfits) -> str:
    """What to do about sentences that are out of step."""
    if 1 in misfits and misfits[1].is_another:
        return "check the language and the split, and then that no sentence is lost or out of order"
    return "predict every gold sentence once, in order"


def _first_out_of_step(misfits: Misfits, last: int) -> int | None:
    """The first in a series of changed sentences that leads to another sentence, or to the end."""
    changed = {number for number, each in misfits.items() if each.is_respelt or not each.is_as_long}
    first = next((number for number, each in misfits.items() if each.is_another), last)
    while first in changed and first - 1 in changed:
        first -= 1
    return first if first in changed else None
