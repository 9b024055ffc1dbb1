//! The library names a setting as "setting `size`" or "setting `size = 6`". Each front respells that.

pub fn as_flags(text: &str) -> String {
    respell(text, |name, value| {
        let flag = match name {
            "format" => "from".into(),
            "definition" => "puzzle".into(),
            _ => name.replace('_', "-"),
        };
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
    while let Some((before, rest)) = text.split_once("setting `")
        && let Some((quoted, after)) = rest.split_once('`')
    {
        let (name, value) = quoted.split_once(" = ").unzip();
        (said, text) = (said + before + &spell(name.unwrap_or(quoted), value), after);
    }
    said + text
}
