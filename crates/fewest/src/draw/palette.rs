//! Colours. Nothing depends on hue alone: every piece is labelled, and a sliding puzzle's
//! target is dark, with a ring round its label.

pub(crate) const PAPER: &str = "#ffffff";
pub(crate) const INK: &str = "#1d2733";
pub(crate) const SOFT_INK: &str = "#526070";
pub(crate) const FRAME: &str = "#39465a";
pub(crate) const FLOOR: &str = "#f4f1ea";
pub(crate) const SOCKET: &str = "#e6e1d6";

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub fill: &'static str,
    pub edge: &'static str,
    pub ink: &'static str,
}

const fn light(fill: &'static str, edge: &'static str) -> Paint {
    Paint { fill, edge, ink: INK }
}

const fn dark(fill: &'static str, edge: &'static str) -> Paint {
    Paint { fill, edge, ink: PAPER }
}

pub(crate) const TARGET: Paint = dark("#c8372d", "#8c211a");
pub(crate) const ANY: Paint = light(SOCKET, "#c9c2b2");
const BLUE: Paint = light("#7cbde8", "#3f86b8");
const YELLOW: Paint = light("#f7d76b", "#bf9a22");
const GREEN: Paint = light("#7fd0b4", "#3b9677");
const PURPLE: Paint = light("#bdb0ea", "#8171c2");
const ORANGE: Paint = light("#f6b679", "#c27c36");
const GREY: Paint = light("#c3ccd6", "#8391a1");
const PINK: Paint = light("#efb6d2", "#bb7398");
const LIME: Paint = light("#c9de8c", "#8ca548");
const NAVY: Paint = dark("#27598f", "#173a60");

pub(crate) const CRATE: Paint = ORANGE;
pub(crate) const PLAYER: Paint = NAVY;

pub(crate) fn piece(number: usize) -> Paint {
    [BLUE, YELLOW, GREEN, PURPLE, ORANGE, GREY, PINK, LIME][number % 8]
}

/// For symbols that many pieces share. The first three differ in lightness.
pub(crate) fn symbol(number: usize) -> Paint {
    [YELLOW, BLUE, NAVY, GREEN, PINK, ORANGE, PURPLE, GREY][number % 8]
}

/// The usual colours of a cube's faces, from U.
pub(crate) fn face(number: usize) -> Paint {
    let (white, red, green) = (light(PAPER, GREY.edge), TARGET, dark("#1b8a4c", "#116033"));
    let (yellow, orange) = (light("#ffdd3c", YELLOW.edge), light("#ff9a3c", ORANGE.edge));
    [white, red, green, yellow, orange, dark("#2566c4", NAVY.edge)][number % 6]
}

/// A piece that is called by a colour should have it.
pub(crate) fn named(label: &str) -> Option<Paint> {
    let colours = [
        ("red", TARGET),
        ("orange", ORANGE),
        ("yellow", YELLOW),
        ("green", GREEN),
        ("blue", BLUE),
        ("purple", PURPLE),
        ("pink", PINK),
        ("grey", GREY),
        ("gray", GREY),
        ("white", light(PAPER, GREY.edge)),
        ("black", dark(INK, INK)),
    ];
    colours.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(label)).map(|(_, paint)| paint)
}

/// Likewise for the first letter of a colour.
pub(crate) fn by_initial(letter: &str) -> Option<Paint> {
    let colours =
        [("R", TARGET), ("O", ORANGE), ("Y", YELLOW), ("G", GREEN), ("B", BLUE), ("P", PURPLE)];
    colours.into_iter().find(|(initial, _)| *initial == letter).map(|(_, paint)| paint)
}
