//! The flag for a link to a cube's solution.

use fewest::Puzzle;
use fewest::levels::LevelError;
use fewest_front::request::Found;

use crate::limits::Limits;

#[derive(clap::Args)]
pub struct Linking {
    /// Add a link that shows a cube's solution on alg.cubing.net
    #[arg(long)]
    link: bool,
}

impl Linking {
    /// There is none if there is no solution, or no time for a scramble that makes the position.
    pub fn add_to(
        &self,
        mut found: Found,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Found, String> {
        if let Some(moves) = found.outcome.best().filter(|_| self.link) {
            found.link = match limits.search(|budget| puzzle.link(moves, budget)).0 {
                Err(LevelError::OverBudget) => None,
                link => Some(link.map_err(|error| format!("--link: {error}"))?),
            };
        }
        Ok(found)
    }
}
