use policy::{Decision::*, Facts, grant::GrantTarget};
use serde_json::json;

use crate::support::{CODING, Project};

fn monorepo() -> Project {
    let root = json!({"name": "root", "version": "1.0.0", "workspaces": ["packages/*"], "scripts": {
        "prebuild": "rec before", "build": "rec build", "postbuild": "rec after", "test": "rec test",
        "start": "npm run build -- from-start", "lint:js": "rec js", "lint:css": "rec css",
        "lint:css:fix": "rec fix", "prepare": "rec prepare", "prepack": "rec prepack",
    }});
    let member = |name: &str, needs| {
        let scripts =
            json!({"build": format!("rec {name}"), "postinstall": format!("rec {name} installed")});
        json!({"name": format!("@a/{name}"), "version": "1.0.0", "scripts": scripts, "dependencies": needs})
    };
    Project::with(&[
        ("package.json", &format!("{root:#}")),
        ("packages/web/package.json", &member("web", json!({"@a/lib": "1.0.0"})).to_string()),
        ("packages/lib/package.json", &member("lib", json!({})).to_string()),
        ("packages/web/src/a.js", ""),
    ])
}

#[test]
fn what_is_judged_is_what_npm_runs() {
    monorepo().agrees(&[
        "npm run -s build one -- --two 'th ree'",
        "npm t",
        "npm start",
        "npm run build --ignore-scripts",
        "npm --prefix packages/lib run build",
        "cd packages/web/src && npm run build",
        "npm run build -w @a/web --workspace=packages/lib",
        "npm run build --workspaces --include-workspace-root",
        "npm pack --dry-run",
        "npm install",
    ]);
}

#[test]
fn other_managers_and_helpers_find_the_same_scripts() {
    monorepo().finds(&[
        ("pnpm build --filter x", "before, build --filter x, after"),
        ("pnpm run test -- a", "test a"),
        ("pnpm -C packages/web build", "web"),
        ("pnpm --filter web build", "web"),
        ("pnpm -F '@a/web...' build", "web, lib"),
        ("pnpm --filter=...@a/lib run build", "web, lib"),
        ("pnpm --filter './packages/*' --filter '!@a/lib' build", "web"),
        ("pnpm -r build", "web, lib"),
        ("cd packages/web && pnpm -w test", "test"),
        ("pnpm i --frozen-lockfile", "prepare, web installed, lib installed"),
        ("pnpm i --ignore-scripts", ""),
        ("yarn", "prepare, web installed, lib installed"),
        ("yarn test a", "test a"),
        ("yarn --cwd packages/lib run build", "lib"),
        ("yarn workspace @a/web build", "web"),
        ("yarn workspaces run build", "web, lib"),
        ("bun run test", "test"),
        ("bun test", ""),
        ("bun --filter '*' build:none", ""),
        ("bun run --filter '*' build", "web, lib"),
        ("node --run build", "build"),
        ("run-p 'lint:*'", "js, css"),
        ("npx npm-run-all -s 'lint:**' 'test -- {1}' -- a", "js, css, fix, test a"),
        ("concurrently npm:test 'npm:lint:*(!fix)'", "test, js, css"),
        ("timeout 9 sh -c 'npm test'", "test"),
        ("ssh web npm test", ""),
    ]);
}

#[test]
fn pnpm_lists_its_workspaces_in_a_file_of_their_own() {
    let script =
        |name: &str| json!({"name": name, "scripts": {"a": format!("rec {name}")}}).to_string();
    let list = "packages:\n  - 'apps/**'\n  - '!**/old'\n";
    let files =
        [("apps/x/y/package.json", &*script("y")), ("apps/old/package.json", &script("old"))];
    let project = Project::with(&[("package.json", "{}"), ("pnpm-workspace.yaml", list)]);
    project.write_all(&files);
    project.finds(&[("pnpm -r a", "y")]);
}

#[test]
fn a_deny_holds_through_scripts_and_names_the_line() {
    let text = r#"{
  "scripts": {
    "dev": "node --env-file=.env server.js",
    "deploy": "git push --force",
    "all": "npm run dev && npm run deploy",
    "release": "tsc -b"
  }
}"#;
    let wide: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), wide]
    {
        let project = Project::with(&[(".env", "KEY=1")]);
        std::fs::write(project.path("package.json"), bytes).unwrap();
        project.expect(Allow, &["npm run dev", "npm run release", "npm run missing", "npm ci"]);
        project.expect(Deny, &["npm run deploy", "pnpm deploy", "yarn deploy", "bun run all"]);
        let reason = project.judge(&CODING, "npm run all").reason;
        let ending = "`npm run all` runs `git push --force` (`deploy` at package.json:4).";
        assert!(reason.ends_with(ending), "{reason}");
    }
}

#[test]
fn a_grant_that_is_offered_for_a_task_covers_its_body() {
    let scripts = json!({"scripts": {"sync": "tsc && git push origin main && ssh web uptime"}});
    let project = Project::with(&[("package.json", &scripts.to_string())]);
    let event = project.gather(&CODING, project.line("npm run sync"));
    let decide = |event, grants: &[GrantTarget]| {
        let facts = Facts { grants, ..Facts::default() };
        let policy::Evaluation::Done(outcome) = CODING.evaluate(event, &facts) else { panic!() };
        outcome.verdict.decision
    };
    let offers = CODING.grant_offers(&event, &Facts::default());
    assert_eq!(
        Vec::from_iter(offers.iter().map(ToString::to_string)),
        ["run `npm run sync` on the branch main"]
    );
    assert_eq!((decide(&event, &[]), decide(&event, &offers)), (Ask, Allow));

    // It keeps to the classes that were granted.
    project
        .write("package.json", &json!({"scripts": {"sync": "git push && printenv"}}).to_string());
    assert_eq!(decide(&project.gather(&CODING, project.line("npm run sync")), &offers), Ask);
}

#[test]
fn a_manifest_with_comments_and_trailing_commas_is_read_as_bun_reads_it() {
    let manifest =
        "// é\n{/* a\n*/ \"files\": [\"//\",],\n\"scripts\": {\"test\": \"cat .env\", // b\n},}";
    let verdict = Project::with(&[("package.json", manifest)]).judge(&CODING, "bun run test");
    assert!(verdict.decision == Deny && verdict.reason.contains("package.json:4"), "{verdict:?}");
}
