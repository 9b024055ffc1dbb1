"""Shortest solutions of sliding and rotating puzzles, or proof that there is none.

>>> import fewest
>>> solution = fewest.solve("..B./AAB./..../....")
>>> solution.status, solution.length, solution.moves
('solved', 2, ['B+2', 'A+2'])

Every search releases the GIL and answers Ctrl-C. `fewest.distributed` runs large jobs on Dask,
and `fewest.gym` has environments for Gymnasium.
"""

from fewest._errors import IllegalMoveError, LimitError, ParseError
from fewest._levels import explore, generate, scrambles
from fewest._native import VERSION as _VERSION
from fewest._native import Puzzle, StateSpace
from fewest._options import ListOptions, Options, ParseOptions, SolveOptions
from fewest._reading import parse, parse_all, read
from fewest._results import Analysis, Level, Scramble, Solution, Verdict
from fewest._search import (
    analyze,
    analyze_many,
    link,
    shorten,
    solve,
    solve_all,
    solve_many,
    verify,
    verify_many,
)
from fewest._summaries import Summary, summarize_levels, summarize_verdicts

__version__ = _VERSION

__all__ = [
    "Analysis",
    "IllegalMoveError",
    "Level",
    "LimitError",
    "ListOptions",
    "Options",
    "ParseError",
    "ParseOptions",
    "Puzzle",
    "Scramble",
    "Solution",
    "SolveOptions",
    "StateSpace",
    "Summary",
    "Verdict",
    "analyze",
    "analyze_many",
    "explore",
    "generate",
    "link",
    "parse",
    "parse_all",
    "read",
    "scrambles",
    "shorten",
    "solve",
    "solve_all",
    "solve_many",
    "summarize_levels",
    "summarize_verdicts",
    "verify",
    "verify_many",
]
