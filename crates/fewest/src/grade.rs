//! Scores answers, and finds them in free text.

use crate::text::{Answer, final_answer};
use crate::verify::optimum;
use crate::{Budget, Metric, Outcome, Puzzle, Verdict};

/// A verdict with its marks. Each is `None` where it depends on a search that reached a limit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer is.
    pub verdict: Verdict,
    /// The length of the puzzle's shortest solution, if it has one.
    pub optimum: Option<u32>,
    /// The optimum over the length for a solution, 1 for a true claim that there is none, else 0.
    pub score: Option<f64>,
    /// The share of the optimum that the legal moves have removed, never below 0. An unsolvable
    /// puzzle has none.
    pub progress: Option<f64>,
}

impl Puzzle {
    /// Like [`verify`](Self::verify), with marks. For those it solves the puzzle whatever the answer.
    pub fn grade(&self, answer: &str, metric: Metric, budget: &Budget) -> Grade {
        let replay = self.replay(answer, metric);
        if replay.fault.is_none() && replay.end.is_solved() {
            let (verdict, length) = (replay.against(&self.solve(metric, budget)), replay.length);
            let optimum = match verdict {
                Verdict::Optimal { length } => Some(length),
                Verdict::Longer { optimum, .. } => optimum,
                _ => None,
            };
            let score = optimum.map(|optimum| share(optimum, length));
            return Grade { verdict, optimum, score, progress: Some(1.0) };
        }
        let remaining = replay.end.solve(metric, budget);
        let left = optimum(&remaining);
        // Every move can be undone, so the start is solvable just if the end is.
        let is_same = replay.end == *self || remaining == Outcome::Unsolvable;
        let optimum = if is_same { left } else { optimum(&self.solve(metric, budget)) };
        let progress = optimum.zip(left).map(|(all, left)| 1.0 - share(left.min(all), all));
        let unfinished = Verdict::Unfinished { length: replay.length, optimum, remaining };
        Grade { verdict: replay.fault.unwrap_or(unfinished), optimum, score: Some(0.0), progress }
    }

    /// Grades the last answer that a free text marks as one. It may say that there is no solution.
    ///
    /// ```
    /// use fewest::{Budget, Metric, Puzzle};
    ///
    /// let puzzle: Puzzle = "..B./AAB./..../....".parse()?;
    /// let reply = "A+2 would hit B.\n\n**Final answer:** B+1, B+1, A+2. Hope this helps!";
    /// let grade = puzzle.grade_reply(reply, Metric::Moves, &Budget::default());
    /// assert_eq!(grade.score, Some(2.0 / 3.0));
    /// # Ok::<(), fewest::text::ReadError>(())
    /// ```
    #[doc(alias = "extract")]
    pub fn grade_reply(&self, reply: &str, metric: Metric, budget: &Budget) -> Grade {
        let answer = final_answer(self, reply);
        if let Some(Answer::Moves(moves)) = &answer {
            return self.grade(moves, metric, budget);
        }
        let search = self.solve(metric, budget);
        let (verdict, score) = match (answer, &search) {
            (None, _) => (Verdict::Unreadable, Some(0.0)),
            (_, Outcome::Unsolvable) => (Verdict::Unsolvable, Some(1.0)),
            _ if search.best().is_some() => (Verdict::Solvable, Some(0.0)),
            _ => (Verdict::Undecided, None),
        };
        Grade { verdict, optimum: optimum(&search), score, progress: search.best().map(|_| 0.0) }
    }
}

/// Nothing of nothing is all of it.
fn share(part: u32, whole: u32) -> f64 {
    if whole == 0 { 1.0 } else { f64::from(part) / f64::from(whole) }
}
