//! What an answer is worth.

use fewest::{Metric, Verdict};
use serde::Serialize;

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
    remaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_illegal: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn verdict<'a>(
    name: Option<&'a str>,
    metric: Metric,
    verdict: &Verdict,
    spell: fn(&str) -> String,
) -> impl Serialize + use<'a> {
    let base = |verdict, length| Record {
        verdict,
        name,
        metric: metric.name(),
        length,
        ..Record::default()
    };
    match *verdict {
        Verdict::Optimal { length, .. } => {
            Record { optimum: Some(length), ..base("optimal", Some(length)) }
        }
        Verdict::Longer { length, optimum, lower_bound, .. } => Record {
            optimum,
            lower_bound: optimum.is_none().then_some(lower_bound),
            ..base("longer", Some(length))
        },
        Verdict::Unproved { length, lower_bound, .. } => {
            Record { lower_bound: Some(lower_bound), ..base("unproved", Some(length)) }
        }
        Verdict::Unfinished { length, optimum, ref remaining, .. } => Record {
            optimum,
            remaining: remaining.shortest().map(<[_]>::len),
            ..base("unfinished", Some(length))
        },
        Verdict::Illegal { first_illegal, ref reason, .. } => Record {
            first_illegal: Some(first_illegal),
            reason: Some(spell(&reason.to_string())),
            ..base("illegal", None)
        },
        _ => base("unproved", None),
    }
}
