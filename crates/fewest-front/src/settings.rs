//! The library names a setting as `size` or `size = 6`, in backticks. Each front respells that.

const SETTINGS: [&str; 14] = [
    "algorithm",
    "empty",
    "encoding",
    "exit",
    "finish",
    "format",
    "goal",
    "heuristic",
    "memory",
    "metric",
    "rules",
    "size",
    "target",
    "time_limit",
];

pub fn as_flags(text: &str) -> String {
    respell(text, |name, value| {
        let flag = if name == "format" { "from".into() } else { name.replace('_', "-") };
        value.map_or(format!("--{flag}"), |value| format!("--{flag} {value}"))
    })
}

pub fn as_options(text: &str) -> String {
    respell(text, |name, value| match value {
        Some(value) if name == "size" => format!("the option size={value}"),
        Some(value) => format!("the option {name}=\"{value}\""),
        None => format!("the option {name}"),
    })
}

pub fn notes_with_options(notes: &[String]) -> Vec<String> {
    notes.iter().map(|note| as_options(note)).collect()
}

fn respell(mut text: &str, spell: fn(&str, Option<&str>) -> String) -> String {
    let mut said = String::new();
    while let Some((before, rest)) = text.split_once('`') {
        let setting = rest.split_once('`').and_then(|(quoted, after)| {
            let (name, value) = quoted
                .split_once(" = ")
                .map_or((quoted, None), |(name, value)| (name, Some(value)));
            SETTINGS.contains(&name).then(|| (spell(name, value), after))
        });
        let (spelled, after) = setting.unwrap_or(("`".into(), rest));
        (said, text) = (said + before + &spelled, after);
    }
    said + text
}
