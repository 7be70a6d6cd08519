import random
import unittest
from itertools import permutations

from parseme_eval.scoring.assignment import GroupTooLarge, best_assignment, exhaustive_assignment


def best_total(weights):
    if len(weights) > len(weights[0]):
        weights = list(zip(*weights))
    orders = permutations(range(len(weights[0])), len(weights))
    return max(sum(row[column] for row, column in zip(weights, order)) for order in orders)


class AssignmentTest(unittest.TestCase):
    def test_both_solvers_equal_brute_force(self):
        rng = random.Random(1)
        for _ in range(400):
            height, width, top = rng.randint(1, 6), rng.randint(1, 6), rng.choice([1, 3, 20])
            weights = [
                [max(0, rng.randint(-top, top)) for _ in range(width)] for _ in range(height)
            ]
            for solve in (best_assignment, exhaustive_assignment):
                pairs = solve(weights)
                self.assertEqual(sum(weights[r][c] for r, c in pairs), best_total(weights), weights)
                self.assertEqual(len({row for row, _ in pairs}), len(pairs))
                self.assertEqual(len({column for _, column in pairs}), len(pairs))

    def test_greedy_choice_is_undone(self):
        self.assertEqual(sorted(best_assignment([[3, 2], [2, 0]])), [(0, 1), (1, 0)])

    def test_exhaustive_limit_applies_to_each_group(self):
        diagonal = [[int(row == column) for column in range(20)] for row in range(20)]
        self.assertEqual(exhaustive_assignment(diagonal), [(n, n) for n in range(20)])
        self.assertEqual(len(exhaustive_assignment([[1] * 8])), 1)
        with self.assertRaises(GroupTooLarge):
            exhaustive_assignment([[1] * 9])
