//! Many pictures on one page.

use super::card::{Card, document};
use super::lettering::{Lettering, Words};
use super::markup::Markup;
use super::{Picture, palette};

/// A4, at five units to the millimetre.
const PAGE: (f64, f64) = (1050.0, 1485.0);
const BORDER: f64 = 60.0;
const HEADING: f64 = 70.0;

/// An A4 page with the pictures in rows, as large as they fit.
pub fn sheet(title: Option<&str>, pictures: &[Picture], lettering: &Lettering) -> String {
    let cards: Vec<Card> = pictures.iter().map(|picture| Card::new(picture, lettering)).collect();
    let (mut page, top) = (Markup::default(), BORDER + title.map_or(0.0, |_| HEADING));
    let (width, height) = (PAGE.0 - 2.0 * BORDER, PAGE.1 - BORDER - top);
    if let Some(text) = title {
        let centre = (PAGE.0 / 2.0, BORDER + HEADING / 3.0);
        lettering
            .write(&mut page, Words { text, centre, size: 36.0, room: width, ink: palette::INK });
    }
    let slot =
        |columns: usize| (width / columns as f64, height / cards.len().div_ceil(columns) as f64);
    let scale = |card: &Card, (width, height): (f64, f64)| {
        (width / card.size.0).min(height / card.size.1).min(1.5)
    };
    let merit =
        |&columns: &usize| cards.iter().map(|card| scale(card, slot(columns)).ln()).sum::<f64>();
    let choices = (1..=2 * cards.len().isqrt() + 1).rev();
    let columns = choices.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(1);
    let slot = slot(columns);
    let heights = cards.iter().map(|card| card.size.1 * scale(card, slot) * 1.1);
    let pitch = heights.fold(0.0, f64::max).min(slot.1);
    for (at, card) in cards.iter().enumerate() {
        let scale = scale(card, slot);
        let left = BORDER + ((at % columns) as f64 + 0.5) * slot.0 - card.size.0 * scale / 2.0;
        page.place(&card.still(), (left, top + (at / columns) as f64 * pitch), scale);
    }
    document(title.unwrap_or("Puzzles"), r#"width="210mm" height="297mm""#, PAGE, &page, lettering)
}
