"""Makes a graded set of Rush Hour problems, and scores a file of answers to it.

python graded_dataset.py make problems.jsonl
python graded_dataset.py score problems.jsonl answers.jsonl

An answer is a line such as {"id": "easy-0", "answer": "B down 2, A right 2"}.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import fewest

GRADES = {"easy": (3, 6), "medium": (8, 14), "hard": (18, 30)}
EACH = 10


def make(path: str) -> None:
    with Path(path).open("w", encoding="utf-8") as file:
        for seed, (grade, length) in enumerate(GRADES.items()):
            for number, level in enumerate(fewest.generate(length, EACH, seed=seed)):
                problem = {
                    "id": f"{grade}-{number}",
                    "grade": grade,
                    "puzzle": level.puzzle.text("grid"),
                    "optimum": level.length,
                }
                print(json.dumps(problem), file=file)


def load(path: str) -> list[dict[str, Any]]:
    with Path(path).open(encoding="utf-8-sig") as file:
        return [json.loads(line) for line in file if line.strip()]


def score(problems_path: str, answers_path: str) -> None:
    problems = load(problems_path)
    answers = {line["id"]: line["answer"] for line in load(answers_path)}
    verdicts = fewest.verify_many((each["puzzle"], answers.get(each["id"])) for each in problems)
    tallies: dict[str, Counter[str]] = {}
    for problem, verdict in zip(problems, verdicts, strict=True):
        tallies.setdefault(problem["grade"], Counter())[verdict.verdict] += 1
    for grade, tally in tallies.items():
        print(
            f"{grade}:", ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["make", path]:
            make(path)
        case ["score", problems_path, answers_path]:
            score(problems_path, answers_path)
        case _:
            sys.exit(__doc__)
