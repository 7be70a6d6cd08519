"""As much of Hugging Face's `transformers` as the recipe in docs/models.md uses."""

from types import SimpleNamespace

# The label of each piece that the model knows, among the sorted labels B-VID, I-VID and O.
KNOWN = {"gave": 0, "up": 1}
OUTSIDE = 2


class Encoding(dict):
    def word_ids(self):
        return self.words


class Logits(int):
    """The scores of one piece, of which the recipe only asks the highest."""

    def argmax(self):
        return int(self)


def module(longest=99, cuts_left=False, change_rows=list):
    """`longest` and `cuts_left` set the truncation. `change_rows` is what the data loader does."""

    def tokenizer(words, is_split_into_words, truncation):
        """A piece has four letters at most, and an invisible word gets none."""
        pieces = [
            (word[start : start + 4], at)
            for at, word in enumerate(words)
            for start in range(0, len(word), 4)
            if word.isprintable()
        ]
        kept = pieces[-longest:] if cuts_left else pieces[:longest]
        texts, word_ids = zip(("[CLS]", None), *kept, ("[SEP]", None))
        encoding = Encoding(input_ids=list(texts))
        encoding.words = list(word_ids)
        return encoding

    class Trainer:
        def __init__(self, eval_dataset, compute_metrics, **others):
            self._dev, self._compute_metrics = eval_dataset, compute_metrics

        def train(self):
            self.predict(self._dev)

        def predict(self, dataset):
            """Like the real one, this calls `compute_metrics` on any data that has labels."""
            rows = list(change_rows(dataset))
            width = max(len(row["input_ids"]) for row in rows)

            def padded(values):
                return values + [-100] * (width - len(values))

            logits = [
                [Logits(KNOWN.get(piece, OUTSIDE)) for piece in padded(row["input_ids"])]
                for row in rows
            ]
            output = SimpleNamespace(predictions=logits, label_ids=None)
            if "labels" in rows[0]:
                output.label_ids = [padded(row["labels"]) for row in rows]
                self.metrics = self._compute_metrics(output)
            return output

    def anything(*arguments, **options):
        return None

    return SimpleNamespace(
        AutoModelForTokenClassification=SimpleNamespace(from_pretrained=anything),
        AutoTokenizer=SimpleNamespace(from_pretrained=lambda name, **options: tokenizer),
        DataCollatorForTokenClassification=anything,
        Trainer=Trainer,
        TrainingArguments=anything,
    )
