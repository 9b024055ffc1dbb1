// Compiles the library to WebAssembly, and writes it with its loader into wasm/.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

const here = fileURLToPath(new URL(".", import.meta.url));
const ask = (command, ...words) =>
  execFileSync(command, words, { cwd: here, encoding: "utf8" }).trim();
const succeeds = (command, ...words) =>
  spawnSync(command, words, { cwd: here, stdio: "inherit" }).status === 0;
const cargo = (words, env = process.env) =>
  execFileSync("cargo", words, { cwd: here, stdio: "inherit", env });

const output = JSON.parse(
  ask("cargo", "metadata", "--format-version=1", "--no-deps"),
).target_directory;

/** An environment whose Rust has the target: the user's own, or else one from conda-forge. */
function environment() {
  const hasTarget = existsSync(ask("rustc", "--print", "target-libdir", "--target", TARGET));
  if (hasTarget || succeeds("rustup", "target", "add", TARGET)) return process.env;
  const prefix = join(output, "conda-rust");
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  if (
    existsSync(join(prefix, "bin")) ||
    succeeds("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", ...packages)
  ) {
    return { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  }
  throw new Error(
    `Rust lacks the target ${TARGET}, and neither rustup nor micromamba could add it`,
  );
}

cargo(
  ["build", "--locked", "-p", "fewest-wasm", "--profile", "wasm", "--target", TARGET],
  environment(),
);
const module = join(output, TARGET, "wasm", "fewest_wasm.wasm");
cargo([
  "run",
  "--locked",
  "-p",
  "fewest-wasm-bind",
  "--profile",
  "tool",
  "--",
  module,
  join(here, "wasm"),
]);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"])
  copyFileSync(join(here, "../..", licence), join(here, "wasm", licence));
