//! What an answer is worth.

use fewest::{Grade, Metric, Verdict};
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Default, Serialize)]
struct Record<'a> {
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    metric: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_known: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_move: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_illegal: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<&'a Map<String, Value>>,
}

pub fn verdict_name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Optimal { .. } => "optimal",
        Verdict::Longer { .. } => "longer",
        Verdict::Unfinished { .. } => "unfinished",
        Verdict::Illegal { .. } => "illegal",
        Verdict::Unreadable => "unreadable",
        Verdict::Unsolvable => "unsolvable",
        Verdict::Solvable => "solvable",
        _ => "unproved",
    }
}

pub fn verdict<'a>(
    name: Option<&'a str>,
    metric: Metric,
    grade: &Grade,
    extra: Option<&'a Map<String, Value>>,
    spell: fn(&str) -> String,
) -> impl Serialize + use<'a> {
    let &Grade { ref verdict, optimum, best_known, score, progress, .. } = grade;
    let base = Record {
        verdict: verdict_name(verdict),
        name,
        metric: metric.name(),
        optimum,
        best_known,
        score,
        progress,
        extra,
        ..Record::default()
    };
    match *verdict {
        Verdict::Optimal { length, .. } => Record { length: Some(length), ..base },
        Verdict::Longer { length, lower_bound, .. }
        | Verdict::Unproved { length, lower_bound, .. } => {
            let lower_bound = optimum.is_none().then_some(lower_bound);
            Record { length: Some(length), lower_bound, ..base }
        }
        Verdict::Unfinished { length, ref remaining, losing_move, .. } => {
            let remaining = remaining.shortest().map(<[_]>::len);
            Record { length: Some(length), remaining, losing_move, ..base }
        }
        Verdict::Illegal { first_illegal, ref reason, .. } => Record {
            first_illegal: Some(first_illegal),
            reason: Some(spell(&reason.to_string())),
            ..base
        },
        _ => base,
    }
}
