"""The subcommands of evaluate.py, with their purposes. Each has a module of its name."""

SUBCOMMANDS = {
    "validate": "check files before you submit them",
    "analyze": "show what a system gets wrong",
    "compare": "test whether systems really differ",
    "rank": "rank many systems on many languages",
    "events": "score SemEval-2010 Task 11 (event detection)",
}
