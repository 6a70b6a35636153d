//! Compiles `frontend` for the browser and generates its JavaScript bindings.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use crate::BuildResult;

const TARGET: &str = "wasm32-unknown-unknown";
const OWN_CRATES: [&str; 4] = ["policy", "api", "app", "frontend"];

/// Writes `countersign.js` and `countersign_bg.wasm` into `dest`.
pub fn build(root: &Path, out_dir: &Path, dest: &Path, release: bool) -> BuildResult<()> {
    for folder in OWN_CRATES {
        println!("cargo::rerun-if-changed=../{folder}/src");
        println!("cargo::rerun-if-changed=../{folder}/Cargo.toml");
    }
    println!("cargo::rerun-if-changed=../policy/data");
    println!("cargo::rerun-if-changed=../profiles");
    println!("cargo::rerun-if-changed=../Cargo.lock");

    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(compile(root, out_dir, release)?)
        .out_name("countersign")
        .web(true)?
        .remove_name_section(release)
        .remove_producers_section(release)
        .generate(dest)?;
    Ok(())
}

fn compile(root: &Path, out_dir: &Path, release: bool) -> BuildResult<PathBuf> {
    // Beside `debug` and `release`, so both share it; the outer cargo holds the lock on its own.
    let target_dir = out_dir.ancestors().nth(4).unwrap_or(out_dir).join("console");

    // Bitcode in every dependency lets a release build apply LTO to what a dev build compiled.
    let mut rustflags = vec!["-Cembed-bitcode=yes"];
    if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() {
        rustflags.push("--cfg=erase_components");
    }

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .current_dir(root)
        .args(["rustc", "--package", "countersign-frontend", "--profile", "wasm"])
        .args(["--target", TARGET, "--target-dir"])
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", rustflags.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    if release {
        cargo.args(["--", "-Clto=fat", "-Ccodegen-units=1"]);
    } else {
        for name in OWN_CRATES {
            for setting in ["opt-level=0", "incremental=true", "codegen-units=256"] {
                cargo.arg(format!("--config=profile.wasm.package.countersign-{name}.{setting}"));
            }
        }
    }
    if !cargo.status()?.success() {
        let hint = format!("if the target is missing, run `rustup target add {TARGET}`");
        return Err(format!("the console's WASM did not build; {hint}").into());
    }
    Ok(target_dir.join(TARGET).join("wasm/countersign_frontend.wasm"))
}
