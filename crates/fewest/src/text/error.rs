//! Why a text is not a puzzle.

/// The most characters to show on each side of a fault, and of any text quoted in a message.
const CONTEXT: usize = 60;

/// A fault in the input, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}", .0.line, .0.column, .0.message)]
pub struct ReadError(Box<Details>);

pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    line: usize,
    column: usize,
    before: String,
    after: String,
    related: Option<ReadError>,
}

impl ReadError {
    /// A fault at a byte of a line.
    pub(crate) fn at(line: usize, text: &str, offset: usize, message: impl Into<String>) -> Self {
        let mut boundaries = (0..=offset.min(text.len())).rev();
        let split = boundaries.find_map(|offset| text.split_at_checked(offset));
        let (before, after) = split.unwrap_or_default();
        let skipped = before.chars().count();
        Self(Box::new(Details {
            message: message.into(),
            line,
            column: skipped + 1,
            before: before.chars().skip(skipped.saturating_sub(CONTEXT)).collect(),
            after: after.chars().take(CONTEXT).collect(),
            related: None,
        }))
    }

    /// A fault that has no text to show.
    pub(crate) fn on_line(number: usize, message: impl Into<String>) -> Self {
        Self::at(number, "", 0, message)
    }

    pub(crate) fn with_message(mut self, message: &str) -> Self {
        self.0.message = message.into();
        self
    }

    /// Says which of several texts has the fault.
    pub(crate) fn within(self, text: &str) -> Self {
        let message = format!("in {text}: {}", self.message());
        self.with_message(&message)
    }

    pub(crate) fn with_related(mut self, related: Option<Self>) -> Self {
        self.0.related = related;
        self
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The character in that line, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// Some of the line's text before the fault, and some from the fault on.
    pub fn excerpt(&self) -> (&str, &str) {
        (&self.0.before, &self.0.after)
    }

    /// A second place that has a part in the fault, such as the other piece with the same label.
    pub fn related(&self) -> Option<&Self> {
        self.0.related.as_ref()
    }
}

/// Input as a message quotes it: short, and with control characters spelled out.
pub(crate) fn quote(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    let shown: String = text.chars().take(CONTEXT / 2).map(spell).collect();
    let cut = if text.chars().nth(CONTEXT / 2).is_some() { "..." } else { "" };
    format!("`{shown}{cut}`")
}
