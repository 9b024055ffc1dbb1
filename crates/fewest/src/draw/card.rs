//! A figure on paper, between its title and its caption.

use super::figure::{CELL, Figure};
use super::lettering::{Lettering, Words};
use super::markup::{Escaped, Markup, Point, put};
use super::{Picture, board, cells, palette};
use crate::Puzzle;

const BORDER: f64 = 14.0;
const TITLE: f64 = 38.0;
const CAPTION: f64 = 34.0;
/// Words need this much, however small the figure is.
const LEAST_WIDTH: f64 = 260.0;

pub(super) struct Card {
    pub figure: Figure,
    pub size: Point,
    origin: Point,
    /// Words grow with the figure, so that they stay legible when it is shrunk to fit.
    zoom: f64,
    name: String,
    title: Markup,
    pub caption: Markup,
}

impl Picture {
    /// A whole SVG document, which may also stand in HTML.
    pub fn svg(&self, lettering: &Lettering) -> String {
        let card = Card::new(self, lettering);
        card.document(&card.still(), lettering)
    }
}

impl Card {
    pub fn new(Picture { puzzle, title, caption }: &Picture, lettering: &Lettering) -> Self {
        let figure = match (puzzle, puzzle.as_permutation()) {
            (Puzzle::Slide(board), _) => board::figure(board, lettering),
            (_, Some(position)) => cells::figure(&position, lettering),
            _ => Figure { size: (CELL, CELL), ground: Markup::default(), sprites: Vec::new() },
        };
        let zoom = (figure.size.0.max(figure.size.1) / 340.0).max(1.0);
        let room =
            |words: &Option<String>, room: f64| if words.is_some() { room * zoom } else { 0.0 };
        let width = figure.size.0.max(room(title, LEAST_WIDTH)).max(room(caption, LEAST_WIDTH));
        let origin = (BORDER + (width - figure.size.0) / 2.0, BORDER + room(title, TITLE));
        let size =
            (width + 2.0 * BORDER, origin.1 + figure.size.1 + room(caption, CAPTION) + BORDER);
        let (size, name) =
            ((size.0.ceil(), size.1.ceil()), title.clone().unwrap_or("A puzzle".into()));
        let mut card = Self {
            figure,
            size,
            origin,
            zoom,
            name,
            title: Markup::default(),
            caption: Markup::default(),
        };
        if let Some(text) = title {
            let centre = (size.0 / 2.0, BORDER + (TITLE / 2.0 - 6.0) * zoom);
            lettering.write(
                &mut card.title,
                Words { text, centre, size: 22.0 * zoom, room: width, ink: palette::INK },
            );
        }
        if let Some(text) = caption {
            card.caption = card.subtitle(text, lettering);
        }
        card
    }

    /// Words in the caption's place.
    pub fn subtitle(&self, text: &str, lettering: &Lettering) -> Markup {
        let (centre, mut markup) = (
            (self.size.0 / 2.0, self.size.1 - BORDER - (CAPTION / 2.0 - 5.0) * self.zoom),
            Markup::default(),
        );
        let room = self.size.0 - 2.0 * BORDER;
        lettering.write(
            &mut markup,
            Words { text, centre, size: 17.0 * self.zoom, room, ink: palette::SOFT_INK },
        );
        markup
    }

    pub fn compose(&self, figure: &Markup, caption: &Markup) -> Markup {
        let mut markup = self.title.clone();
        markup.place(figure, self.origin, 1.0);
        markup.append(caption);
        markup
    }

    pub fn still(&self) -> Markup {
        self.compose(&self.figure.still(), &self.caption)
    }

    pub fn document(&self, body: &Markup, lettering: &Lettering) -> String {
        let extent = format!(r#"width="{}" height="{}""#, self.size.0, self.size.1);
        document(&self.name, &extent, self.size, body, lettering)
    }
}

/// `extent` is the attributes that say how large it is shown.
pub(super) fn document(
    name: &str,
    extent: &str,
    size: Point,
    body: &Markup,
    lettering: &Lettering,
) -> String {
    let mut svg = Markup::default();
    put!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {extent} viewBox="0 0 {} {}""#,
        size.0,
        size.1
    );
    put!(
        svg,
        r#" font-family="Noto Sans, system-ui, sans-serif" font-weight="bold" text-anchor="middle">"#
    );
    put!(
        svg,
        "\n<title>{}</title>\n<defs>\n{}</defs>\n",
        Escaped(name),
        lettering.definitions(body)
    );
    svg.rectangle((0.0, 0.0), size, 0.0, palette::PAPER);
    put!(svg, "\n{}</svg>\n", body.text);
    svg.text
}
