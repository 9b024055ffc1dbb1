//! The library's advice names flags, which in a package are options.

const OPTIONS: [&str; 10] =
    ["rules", "finish", "exit", "target", "size", "empty", "goal", "encoding", "metric", "memory"];

pub fn with_options_for_flags(text: &str) -> String {
    let mut parts = text.split(" --");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |said, part| {
        let (flag, rest) = part.split_at(
            part.find(|mark: char| !mark.is_ascii_lowercase() && mark != '-').unwrap_or(part.len()),
        );
        let option = match flag {
            "from" => "format",
            "time-limit" => "time_limit",
            _ if OPTIONS.contains(&flag) => flag,
            _ => return format!("{said} --{part}"),
        };
        let word = rest.strip_prefix(' ').and_then(|rest| rest.split([' ', ')']).next());
        match word.filter(|&word| word != "and" && word != "says") {
            Some(value) if flag == "size" => {
                format!("{said} the option size={value}{}", &rest[1 + value.len()..])
            }
            Some(value) => {
                format!("{said} the option {option}=\"{value}\"{}", &rest[1 + value.len()..])
            }
            None => format!("{said} the option {option}{rest}"),
        }
    })
}

pub fn notes_with_options(notes: &[String]) -> Vec<String> {
    notes.iter().map(|note| with_options_for_flags(note)).collect()
}
