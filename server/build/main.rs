//! Builds the console's WASM and embeds it, so that plain cargo gives one complete binary.

#[cfg(feature = "console")]
mod assets;
#[cfg(feature = "console")]
mod wasm;

type BuildResult<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> BuildResult<()> {
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "console")]
    assets::embed()?;
    Ok(())
}
