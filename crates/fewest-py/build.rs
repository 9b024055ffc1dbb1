//! Hashes the source, so that a cluster can tell two releases apart even if their numbers agree.

use std::error::Error;
use std::fs;

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut hash = Xxh3::new();
    for folder in ["src", "../fewest-front/src", "../fewest/src", "../fewest/puzzles"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|ending| ending == "rs" || ending == "toml") {
                // A checkout on Windows has other line ends.
                hash.update(fs::read_to_string(path)?.replace('\r', "").as_bytes());
            }
        }
    }
    println!("cargo::rustc-env=FEWEST_SOURCE={:08x}", hash.digest() as u32);
    Ok(())
}
