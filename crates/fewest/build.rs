//! Computes the Rotation Game's table, so that no run has to.

use std::{env, fs, io, path::PathBuf};

#[path = "src/families/permutation/rotation/flood.rs"]
mod flood;
#[path = "src/families/permutation/rotation/lines.rs"]
mod lines;
#[path = "src/families/permutation/rotation/masks.rs"]
mod masks;

fn main() -> io::Result<()> {
    // Cargo runs a build script again whenever one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(folder).join("rotation.table"), flood::table())
}
