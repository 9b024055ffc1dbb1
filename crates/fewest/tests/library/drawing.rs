use fewest::draw::{Lettering, Picture, sheet};
use fewest::permute::Definition;
use fewest::{Budget, Puzzle};
use roxmltree::{Document, Node};

use crate::puzzle;
use crate::support::blocks::Blocks;
use crate::support::lanes::Grid;
use crate::support::permute::Toy;

const MARKUP: &str = r#"</text><script>alert("&amp;')</script>"#;

fn texts(node: Node) -> Vec<String> {
    node.descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(String::from)
        .collect()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|mark: char| !mark.is_ascii_digit() && !"-.".contains(mark))
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// For each piece its label, the middle of that, and the angle of any needle, in whole units.
fn labels(svg: &str) -> Vec<(String, [i64; 3])> {
    let document = Document::parse(svg).unwrap();
    let label = |piece: Node| {
        let shift = numbers(piece.attribute("transform").unwrap());
        let text = piece.children().find(|node| node.has_tag_name("text")).unwrap();
        let [x, y] = ["x", "y"].map(|axis| text.attribute(axis).unwrap().parse::<f64>().unwrap());
        let turn =
            piece.children().find_map(|node| node.attribute("transform")?.strip_prefix("rotate"));
        let degrees = turn.map_or(0.0, |turn| numbers(turn)[0]).round() % 360.0;
        (
            text.text().unwrap().to_owned(),
            [shift[0] + x, shift[1] + y, degrees].map(|number| (number + 0.25).round() as i64),
        )
    };
    let pieces = document
        .descendants()
        .filter(|node| node.has_attribute("data-piece") || node.has_attribute("data-cell"));
    let mut labels: Vec<_> = pieces.map(label).collect();
    labels.sort();
    labels
}

fn permuted(name: &str, scramble: &str) -> Puzzle {
    Puzzle::Permute(Definition::built_in(name).unwrap().scrambled(scramble).unwrap())
}

#[test]
fn a_film_goes_from_the_picture_of_the_start_to_that_of_the_end() {
    let random = (0..15).flat_map(|seed| {
        let toy = Toy::random(seed);
        let permutation =
            crate::position(&toy.definition().parse().unwrap(), &toy.position()).unwrap();
        [puzzle(&Grid::small(seed).text()), puzzle(&Blocks::small(seed).text()), permutation]
    });
    let known = [
        puzzle("1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3"),
        permuted("cube:2", "R U2 F'"),
        permuted("loopover:2x20", "1H9 3V"),
    ];
    let lettering = Lettering::plain();
    for start in random.chain(known) {
        let (mut end, mut moves) = (start.clone(), Vec::new());
        for choice in [5, 11, 2, 17] {
            let legal = end.legal_moves(fewest::Metric::Moves);
            moves.extend(
                legal
                    .get(choice % legal.len().max(1))
                    .inspect(|played| end.play(played).unwrap())
                    .cloned(),
            );
        }
        let film = Picture::new(&start).film(&moves, &lettering).unwrap();
        let frames: Vec<String> = film.frames().map(|(svg, _)| svg).collect();
        assert_eq!(labels(&frames[0]), labels(&Picture::new(&start).svg(&lettering)));
        assert_eq!(labels(&frames[frames.len() - 1]), labels(&Picture::new(&end).svg(&lettering)));
        let svg = film.svg();
        for animation in Document::parse(&svg)
            .unwrap()
            .descendants()
            .filter(|node| node.has_attribute("keyTimes"))
        {
            let times = numbers(animation.attribute("keyTimes").unwrap());
            assert!(times[0] == 0.0 && times.is_sorted() && times[times.len() - 1] <= 1.0);
            assert_eq!(times.len(), animation.attribute("values").unwrap().split(';').count());
        }
    }
}

#[test]
fn a_film_refuses_an_illegal_move() {
    let board = puzzle("..B./AAB./..../....");
    let moves = board.solve(board.usual_metric(), &Budget::default()).shortest().unwrap().to_vec();
    assert!(Picture::new(&board).film(&moves[1..], &Lettering::plain()).is_err());
}

#[test]
fn users_text_stays_text() {
    let board = puzzle(r#"{"start": ["<<&.", "\"\"&.", "...."], "target": "<"}"#);
    let definition = "cells = 3\nsolved = '<img/> a&b c'\n[moves]\n'<i>\"' = '(1 2 3)'";
    let permutation = Puzzle::Permute(definition.parse::<Definition>().unwrap().solved());
    for (puzzle, label) in [(board, "\""), (permutation, "<img/>")] {
        let (picture, lettering) = (
            Picture::new(&puzzle).with_title(MARKUP).with_caption("a\0\u{FFFF}\nb"),
            Lettering::built_in(),
        );
        let film =
            picture.film(&puzzle.legal_moves(puzzle.usual_metric())[..1], &lettering).unwrap();
        for svg in
            [picture.svg(&lettering), film.svg(), sheet(Some(MARKUP), &[picture], &lettering)]
        {
            let document = Document::parse(&svg).unwrap();
            let texts = texts(document.root());
            assert!(
                [MARKUP, label, "a\u{FFFD}\u{FFFD} b"]
                    .iter()
                    .all(|text| texts.contains(&text.to_string())),
                "{texts:?}"
            );
            assert!(
                !document
                    .descendants()
                    .any(|node| ["script", "img", "i"].contains(&node.tag_name().name()))
            );
        }
    }
}

#[test]
fn words_are_outlined_unless_the_font_lacks_a_character() {
    let shown = |title: &str, lettering: &Lettering| {
        let svg = Picture::new(&puzzle("AA./.../...")).with_title(title).svg(lettering);
        let document = Document::parse(&svg).unwrap();
        for reference in document.descendants().filter(|node| node.has_tag_name("use")) {
            let id = &reference.attribute(("http://www.w3.org/1999/xlink", "href")).unwrap()[1..];
            assert!(
                document.descendants().any(|node| node.attribute("id") == Some(id)
                    && node.attribute("d").unwrap().len() > 9)
            );
        }
        document
            .descendants()
            .filter(|node| node.has_tag_name("text") && !node.has_attribute("fill-opacity"))
            .count()
    };
    assert_eq!(shown("Ünï Ωμέγα Пазл", &Lettering::built_in()), 0);
    assert_eq!(shown("曹操", &Lettering::built_in()), 1);
    assert_eq!(shown("曹操", &Lettering::built_in().with_boxes()), 0);
    assert_eq!(shown("Plain", &Lettering::plain()), 2);
    assert!(Lettering::plain().with_font(b"no font").is_none());
}

#[test]
fn each_line_that_shifts_has_an_arrow_at_the_end_it_goes_toward() {
    let svg = Picture::new(&puzzle(&"1 2 3 ".repeat(8))).svg(&Lettering::plain());
    let document = Document::parse(&svg).unwrap();
    let arrow = |node: Node| {
        let text = node.children().find(|child| child.has_tag_name("text"))?;
        let [x, y] =
            ["x", "y"].map(|axis| text.attribute(axis).unwrap().parse::<f64>().unwrap() as u32);
        Some((y, x, node.attribute("data-move")?.to_owned()))
    };
    let mut arrows: Vec<_> = document.descendants().filter_map(arrow).collect();
    arrows.sort();
    assert_eq!(arrows.into_iter().map(|(.., name)| name).collect::<String>(), "ABHCGDFE");
}

#[test]
fn a_cube_is_a_net_and_rings_are_round() {
    let drawn = |name: &str, scramble: &str| {
        let position = Definition::built_in(name).unwrap().scrambled(scramble).unwrap();
        labels(&Picture::new(&Puzzle::Permute(position)).svg(&Lettering::plain()))
    };
    let mut net = drawn("cube:2", "R");
    net.sort_by_key(|(_, [x, y, _])| (y / 32, *x));
    assert_eq!(
        String::from_iter(net.into_iter().map(|(face, _)| face)),
        "UFUFLLFDRRUBLLFDRRUBDBDB"
    );
    for (name, cells) in [
        ("topspin:20,4", 20),
        ("rings:20,5,20,5", 38),
        ("rings:8,0,11,0", 18),
        ("rings:7,5,12,3", 17),
    ] {
        let mut pieces = drawn(name, "");
        pieces.sort_by_key(|(label, _)| label.parse::<usize>().unwrap());
        let apart = |a: usize, b: usize| {
            (0..2).map(|axis| (pieces[a].1[axis] - pieces[b].1[axis]).pow(2)).sum::<i64>()
        };
        assert!((1..cells).all(|a| (0..a).all(|b| apart(a, b) > 60 * 60)), "{name}");
        assert!(apart(0, cells - 1) < 3 * apart(cells - 2, cells - 1), "{name}");
    }
}
