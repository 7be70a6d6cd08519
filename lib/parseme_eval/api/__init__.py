"""The Python API. It never exits, and every failure is an InputError."""

from ..corpus.public import Mwe, Sentence
from .conversion import from_tags, from_words, to_tags
from .evaluation import Evaluation, TrainIndex, evaluate
from .reading import read
from .writing import write

__all__ = [
    "Evaluation",
    "Mwe",
    "Sentence",
    "TrainIndex",
    "evaluate",
    "from_tags",
    "from_words",
    "read",
    "to_tags",
    "write",
]
