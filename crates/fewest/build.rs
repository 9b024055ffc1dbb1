//! Computes the Rotation Game's table, so that no run has to.

use std::{env, fs, io, path::PathBuf};

#[path = "src/permute/rotation/flood.rs"]
mod flood;
#[path = "src/permute/rotation/masks.rs"]
mod masks;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/permute/rotation/flood.rs");
    println!("cargo::rerun-if-changed=src/permute/rotation/masks.rs");
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(folder).join("rotation.table"), flood::table())
}
