//! A state space for programs that draw or study graphs.

use fewest::Puzzle;
use fewest::levels::StateSpace;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Notation {
    /// For Graphviz
    Dot,
    /// For Gephi, yEd and NetworkX
    Graphml,
}

const GRAPHML_HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="board" for="node" attr.name="board" attr.type="string"/>
<key id="distance" for="node" attr.name="distance" attr.type="int"/>
"#;

/// With spaces between the cells if any label is long.
fn rows(position: &Puzzle) -> Vec<String> {
    let cells = position.cells();
    let is_spaced = cells.iter().flatten().any(|cell| cell.chars().count() != 1);
    cells.iter().map(|row| row.join(if is_spaced { " " } else { "" })).collect()
}

impl Notation {
    /// The text in pieces: each position with its moves. Node 0 is the start. Where moves can be
    /// undone, the graph is undirected and has one edge for a move and its reverse.
    pub fn write(self, space: &StateSpace, is_reversible: bool) -> impl Iterator<Item = String> {
        let (kind, default) =
            if is_reversible { ("graph", "undirected") } else { ("digraph", "directed") };
        let (head, tail) = match self {
            Self::Dot => {
                (format!("{kind} states {{\nnode [shape=box, fontname=monospace];\n"), "}\n")
            }
            Self::Graphml => (
                format!("{GRAPHML_HEAD}<graph edgedefault=\"{default}\">\n"),
                "</graph>\n</graphml>\n",
            ),
        };
        let nodes = (0..space.states()).filter_map(move |state| {
            let edge = |other: usize| match is_reversible {
                true => (other < state).then(|| self.edge(other, "--", state)),
                false => Some(self.edge(state, "->", other)),
            };
            let edges = String::from_iter(space.neighbours(state).into_iter().filter_map(edge));
            Some(self.node(state, &rows(&space.position(state)?), space.distance(state)) + &edges)
        });
        [head].into_iter().chain(nodes).chain([tail.to_owned()])
    }

    fn node(self, state: usize, rows: &[String], distance: Option<u32>) -> String {
        let is_plain = |mark: char| mark.is_ascii_alphanumeric() || " .#-*".contains(mark);
        // Both notations read numeric references, and then no label can be taken for their syntax.
        let escape = |mark: char| match mark {
            _ if is_plain(mark) => mark.to_string(),
            '\\' if self == Self::Dot => r"\\".into(),
            '\u{FFFE}' | '\u{FFFF}' => "?".into(),
            _ => format!("&#{};", u32::from(mark)),
        };
        let rows: Vec<String> = rows.iter().map(|row| row.chars().map(escape).collect()).collect();
        match self {
            Self::Dot => {
                let more = distance.map_or("\"".into(), |distance| {
                    format!("\\n{distance}\", distance={distance}")
                });
                format!("{state} [label=\"{}{more}];\n", rows.join(r"\n"))
            }
            Self::Graphml => {
                let more = distance.map_or(String::new(), |distance| {
                    format!("<data key=\"distance\">{distance}</data>")
                });
                format!(
                    "<node id=\"{state}\"><data key=\"board\">{}</data>{more}</node>\n",
                    rows.join("/")
                )
            }
        }
    }

    fn edge(self, from: usize, link: &str, to: usize) -> String {
        match self {
            Self::Dot => format!("{from} {link} {to};\n"),
            Self::Graphml => format!("<edge source=\"{from}\" target=\"{to}\"/>\n"),
        }
    }
}
