//! `fewest cache`

use std::fmt::Write;
use std::io;

use fewest_front::host::{CacheFolder, CachedTable};
use fewest_front::request::values;
use indicatif::{HumanBytes, HumanDuration};
use serde_json::json;

use crate::answer::{Answer, Status, printable};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Cache {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Clone, Copy, clap::Subcommand)]
enum Action {
    /// List the tables, the most recently used first [default]
    List,
    /// Remove them all
    Clear,
    /// Set how much they may take from now on. The least recently used make room
    Limit {
        /// Such as 512M or 2G, or 0 to keep none
        #[arg(value_parser = values::bytes)]
        size: usize,
    },
}

impl Cache {
    pub fn run(&self) -> Result<Status, String> {
        let folder = CacheFolder::of_user().ok_or("this user has no cache directory")?;
        let tables = self
            .act(&folder)
            .and_then(|()| folder.tables())
            .map_err(|error| format!("cannot use {}: {error}", folder.path().display()))?;
        let text = if self.json { record(&folder, &tables) } else { describe(&folder, &tables) };
        let output = Output::open(None, &[])?;
        output.emit(&Answer { text, ..Answer::default() });
        Ok(output.finish())
    }

    fn act(&self, folder: &CacheFolder) -> io::Result<()> {
        match self.action.unwrap_or(Action::List) {
            Action::List => Ok(()),
            Action::Clear => folder.evict_down_to(0),
            Action::Limit { size } => folder.set_limit(size as u64),
        }
    }
}

fn record(folder: &CacheFolder, tables: &[CachedTable]) -> String {
    let table = |CachedTable { name, bytes, idle }: &CachedTable| json!({"name": name, "bytes": bytes, "idle_seconds": idle.as_secs()});
    let (path, tables) =
        (folder.path().to_string_lossy(), Vec::from_iter(tables.iter().map(table)));
    format!("{}\n", json!({"folder": path, "limit": folder.limit(), "tables": tables}))
}

fn describe(folder: &CacheFolder, tables: &[CachedTable]) -> String {
    let mut text = String::new();
    for CachedTable { name, bytes, idle } in tables {
        let (name, size) = (printable(name), HumanBytes(*bytes).to_string());
        let _ = writeln!(text, "{name}  {size:>10}  used {} ago", HumanDuration(*idle));
    }
    let total = HumanBytes(tables.iter().map(|table| table.bytes).sum());
    let (limit, path) = (HumanBytes(folder.limit()), printable(&folder.path().to_string_lossy()));
    text + &format!("{total} of {limit} in {path}\n")
}
