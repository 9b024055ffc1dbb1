//! A state space for programs that draw or study graphs.

use fewest::slide::StateSpace;
use fewest_front::spelling;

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
<graph edgedefault="undirected">
"#;

impl Notation {
    /// The text in pieces: each position, with its moves to earlier ones. Node 0 is the start.
    pub fn write(self, space: &StateSpace) -> impl Iterator<Item = String> {
        let (head, tail) = match self {
            Self::Dot => ("graph states {\nnode [shape=box, fontname=monospace];\n", "}\n"),
            Self::Graphml => (GRAPHML_HEAD, "</graph>\n</graphml>\n"),
        };
        let nodes = (0..space.states()).filter_map(move |state| {
            let rows = spelling::rows(&space.position(state)?, "#");
            let earlier = space.neighbours(state).into_iter().filter(|&other| other < state);
            Some(
                self.node(state, &rows, space.distance(state))
                    + &earlier.map(|other| self.edge(other, state)).collect::<String>(),
            )
        });
        [head.to_owned()].into_iter().chain(nodes).chain([tail.to_owned()])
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

    fn edge(self, from: usize, to: usize) -> String {
        match self {
            Self::Dot => format!("{from} -- {to};\n"),
            Self::Graphml => format!("<edge source=\"{from}\" target=\"{to}\"/>\n"),
        }
    }
}
