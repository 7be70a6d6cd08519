import re
import unittest

from . import ROOT

LAYERS = ["files", "corpus", "scoring", "signature", "reports", "averaging", "campaign"]
ABOVE_ALL = ["comparison", "ranking", "cli", "api"]


class LayersTest(unittest.TestCase):
    def test_no_layer_imports_from_one_above_it(self):
        package, checked = ROOT / "lib" / "parseme_eval", 0
        for number, layer in enumerate(LAYERS):
            for path in package.glob(f"{layer}/**/*.py"):
                dots = r"\." * len(path.relative_to(package).parts)
                imported = set(re.findall(rf"from {dots}(\w+)", path.read_text("utf-8")))
                self.assertEqual(imported & {*LAYERS[number + 1 :], *ABOVE_ALL}, set(), path)
                checked += len(imported)
        self.assertGreater(checked, 50)
