"""What a whole pack, or a whole batch of answers, comes to."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fewest import _native
from fewest._native import Puzzle
from fewest._options import Options, plain, request
from fewest._results import Verdict
from fewest._search import listed

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True)
class Summary:
    """It prints as the command's `--summary` does, and `record` is that with `--json`."""

    record: dict[str, Any]
    _text: str

    def __str__(self) -> str:
        return self._text.rstrip("\n")


def summarize_levels(puzzles: Iterable[Puzzle | str], **options: Unpack[Options]) -> Summary:
    """A pack's lengths and difficulty, and its levels that are alike, numbered from 1."""
    record, text = _native.summarize_levels(listed(puzzles, options), request(options))
    return Summary(json.loads(record), text)


def summarize_verdicts(
    verdicts: Iterable[Verdict],
    extra: Iterable[Mapping[str, Any]] | None = None,
    by: str | Iterable[str] = (),
) -> Summary:
    """The count of each verdict and the mean score: in all, by optimum and by fields of `extra`.

    extra: whatever else is known of each answer, such as its model.
    by: the fields to group by. By default, all that have few values.
    """
    verdicts = list(verdicts)
    fields = [{}] * len(verdicts) if extra is None else map(dict, extra)
    rows = [
        {
            "verdict": each.verdict,
            "optimum": each.optimum,
            "score": each.score,
            "is_provisional": each.best_known is not None,
            "fields": others,
        }
        for each, others in zip(verdicts, fields, strict=True)
    ]
    wanted = [by] if isinstance(by, str) else list(by)
    record, text = _native.summarize_verdicts(json.dumps(rows, default=plain), wanted)
    return Summary(json.loads(record), text)
