//! The wasm module and its JavaScript bindings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use memchr::memmem;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const MAX_BYTES: u64 = 3_000_000;

const MODULE: &str = "js-shim/wasm/core_bg.wasm";
const BINDINGS: &str = "js-shim/wasm/core.js";
const TYPES: &str = "js-shim/wasm/core.d.ts";
/// What a build writes, relative to the package.
pub const FILES: [&str; 3] = [MODULE, BINDINGS, TYPES];

/// A folder of the builder's machine, and the name that stands for it in panic locations.
struct Remap {
    from: PathBuf,
    to: &'static str,
}

/// Compiles the binding crate in `root` and writes its [`FILES`] into `package`.
pub fn build(root: &Path, package: &Path) -> Result<()> {
    add_target()?;
    let remaps = remaps(root)?;
    let compiled = compile(root, &remaps)?;

    let mut bindings = Bindgen::new()
        .input_path(compiled)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let wasm = bindings.wasm_mut().emit_wasm();
    for Remap { from, .. } in &remaps {
        ensure!(!mentions(&wasm, from), "the module holds the local path {}", from.display());
    }

    let module = package.join(MODULE);
    fs::create_dir_all(module.with_file_name(""))?;
    fs::write(package.join(BINDINGS), bindings.js())?;
    fs::write(package.join(TYPES), bindings.ts().context("wasm-bindgen made no types")?)?;
    fs::write(&module, &wasm)?;
    shrink(root, &module)?;
    eprintln!("{MODULE}: {} bytes", check_size(package)?);
    Ok(())
}

/// Binaryen makes the module smaller, more so once it has laid the control flow out anew, and no slower. It may use only
/// what Node 20 has. V8 compiles a function when it is first called, so a big one is not folded into its only caller.
fn shrink(root: &Path, module: &Path) -> Result<()> {
    const FEATURES: [&str; 6] =
        ["simd", "bulk-memory", "reference-types", "nontrapping-float-to-int", "sign-ext", "multivalue"];
    let program = root.join("node_modules/binaryen/bin/wasm-opt");
    ensure!(program.exists(), "Binaryen is missing: run `npm ci`");
    let features = FEATURES.map(|feature| format!("--enable-{feature}"));
    run(Command::new("node")
        .arg(program)
        .arg("--one-caller-inline-max-function-size=60")
        .args(["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"])
        .args(features)
        .arg(module)
        .arg("-o")
        .arg(module))
}

/// The size of a package's module, or an error if that is over the limit.
pub fn check_size(package: &Path) -> Result<u64> {
    let bytes = fs::metadata(package.join(MODULE))?.len();
    ensure!(bytes <= MAX_BYTES, "{MODULE} has {bytes} bytes, and the limit is {MAX_BYTES}");
    Ok(bytes)
}

fn add_target() -> Result<()> {
    if !rustc_path(&["--print", "target-libdir", "--target", TARGET])?.exists() {
        run(Command::new("rustup").args(["target", "add", TARGET]))?;
    }
    Ok(())
}

/// Widest first, since rustc applies the last prefix that matches.
fn remaps(root: &Path) -> Result<Vec<Remap>> {
    let home = env::home_dir().context("there is no home folder")?;
    let cargo_home = env::var_os("CARGO_HOME").map_or_else(|| home.join(".cargo"), PathBuf::from);
    let mut remaps = vec![
        Remap { from: home, to: "home" },
        Remap { from: root.to_owned(), to: "." },
        Remap { from: rustc_path(&["--print", "sysroot"])?, to: "rust" },
        Remap { from: cargo_home.clone(), to: "cargo" },
    ];
    // Each folder here is named after a registry's host. Vendored builds have none.
    for registry in fs::read_dir(cargo_home.join("registry/src")).into_iter().flatten() {
        remaps.push(Remap { from: registry?.path(), to: "registry" });
    }
    Ok(remaps)
}

fn compile(root: &Path, remaps: &[Remap]) -> Result<PathBuf> {
    let flags: Vec<String> = remaps
        .iter()
        .map(|Remap { from, to }| format!("--remap-path-prefix={}={to}", from.display()))
        .chain(["-Ctarget-feature=+simd128".to_owned()])
        .collect();
    let target_dir = env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    run(Command::new(env!("CARGO"))
        .args(["build", "--release", "--package", "session-index-module", "--target", TARGET])
        .arg("--manifest-path")
        .arg(root.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
    Ok(target_dir.join(TARGET).join("release/session_index_module.wasm"))
}

/// Whether the module names something inside `folder`.
fn mentions(wasm: &[u8], folder: &Path) -> bool {
    let is_filesystem_root = folder.parent().is_none();
    !is_filesystem_root && memmem::find(wasm, folder.join("").as_os_str().as_encoded_bytes()).is_some()
}

fn rustc_path(args: &[&str]) -> Result<PathBuf> {
    let output =
        Command::new("rustc").args(args).stderr(Stdio::inherit()).output().context("can't run rustc")?;
    ensure!(output.status.success(), "`rustc {}` failed", args.join(" "));
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("can't run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
