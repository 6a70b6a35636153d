//! Tells the folders that a build can make again. Being ignored by git is no sign of that.

use std::{fs::File, io::Read, path::Path};

/// How a `CACHEDIR.TAG` starts, by <https://bford.info/cachedir/>.
const SIGNATURE: &[u8; 43] = b"Signature: 8a477f597d28d172789f06886806bc55";

/// Names that only tools use, and the manifests beside which they do. `*.x` is any file so ending.
const TOOLS_OWN: &[(&str, &str)] = &[
    (
        "node_modules .next .nuxt .svelte-kit .astro .angular .turbo .parcel-cache .vite .docusaurus",
        "package.json",
    ),
    ("storybook-static playwright-report .nyc_output", "package.json"),
    ("target", "Cargo.toml pom.xml build.sbt project.clj"),
    (".gradle", "build.gradle build.gradle.kts settings.gradle settings.gradle.kts"),
    (".tox .nox .eggs htmlcov", "pyproject.toml setup.py setup.cfg tox.ini noxfile.py"),
    (".build", "Package.swift"),
    ("_build", "mix.exs rebar.config dune-project conf.py"),
    (".dart_tool", "pubspec.yaml"),
    ("dist-newstyle .stack-work", "*.cabal cabal.project stack.yaml"),
    (".zig-cache zig-cache zig-out", "build.zig"),
];

/// The same for names that people also give to their own folders.
const COMMON: &[(&str, &str)] = &[
    ("dist build out coverage .output .cache test-results", "package.json"),
    ("dist build", "pyproject.toml setup.py"),
    ("build", "build.gradle build.gradle.kts CMakeLists.txt meson.build pubspec.yaml"),
    ("bin obj", "*.csproj *.fsproj *.vbproj"),
    ("deps", "mix.exs"),
    ("vendor", "composer.json"),
    ("Pods", "Podfile"),
];

/// Which of a folder's files are build output.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Output {
    /// All that git does not track.
    Untracked,
    /// Those that git ignores.
    Ignored,
}

pub(super) fn of(folder: &Path) -> Option<Output> {
    let name = folder.file_name()?.to_str()?;
    let is_listed = |table: &[(&str, &str)]| {
        let rows = table.iter().filter(|(names, _)| names.split(' ').any(|own| own == name));
        rows.flat_map(|(_, manifests)| manifests.split(' '))
            .any(|manifest| is_beside(folder, manifest))
    };
    let is_environment = name.contains("env") && folder.join("pyvenv.cfg").is_file();
    if name == "__pycache__" || is_listed(TOOLS_OWN) || has_tag(folder) {
        Some(Output::Untracked)
    } else {
        (is_environment || is_listed(COMMON)).then_some(Output::Ignored)
    }
}

/// Whether builds make folders called `name`. It does not look at the disk.
pub fn may_be_build_output(name: &str) -> bool {
    let mut names = TOOLS_OWN.iter().chain(COMMON).flat_map(|(names, _)| names.split(' '));
    matches!(name, "__pycache__" | ".venv" | "venv") || names.any(|own| own == name)
}

fn is_beside(folder: &Path, manifest: &str) -> bool {
    let Some(ending) = manifest.strip_prefix('*') else {
        return folder.with_file_name(manifest).is_file();
    };
    let mut entries =
        folder.parent().and_then(|it| it.read_dir().ok()).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().ends_with(ending))
}

fn has_tag(folder: &Path) -> bool {
    let (path, mut start) = (folder.join("CACHEDIR.TAG"), [0; SIGNATURE.len()]);
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *SIGNATURE
}
