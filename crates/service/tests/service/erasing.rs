//! What was kept unmasked for a while leaves SQLite's files, not only its tables.

use serde_json::json;
use sqlx::{Connection, SqliteConnection};

use crate::support::*;

/// Read by another process: closing a file here would drop this process's locks on it.
pub fn is_on_disk(world: &World, secret: &str) -> bool {
    let files = ["countersign.db", "countersign.db-wal"].map(|name| world.path(name));
    let grep = std::process::Command::new("grep").args(["-qaiF", secret]).args(files).status();
    match grep.unwrap().code() {
        Some(0) => true,
        Some(1) => false,
        other => panic!("grep ended with {other:?}"),
    }
}

fn secret(number: usize) -> String {
    format!("ghp_{}{number:04}", "a1B2".repeat(8))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn settled_payloads_leave_the_files() {
    let world = World::on_sqlite().await;
    let bot = world.bot("default: ask").await;
    let mut held = Vec::new();
    // Of many sizes, so that rows share pages, move between them and overflow them.
    for n in 0..30 {
        let line = format!("deploy {} {}", "x".repeat(n * n * 9), secret(n));
        let event = bash(&n.to_string(), &line);
        held.push((world.hold(&bot, &event).await, event));
    }
    assert!(is_on_disk(&world, &secret(0)));
    for (n, (id, event)) in held.iter().enumerate() {
        match n % 3 {
            0 => world.withdraw(&bot, id).await.unwrap(),
            1 => drop(world.accept(id).await),
            _ => drop(world.reply(&world.admin, id, json!({"action": "decline"})).await.unwrap()),
        }
        if n % 3 > 0 {
            world.send(&bot, event).await;
        }
    }
    eventually(async || !is_on_disk(&world, &secret(0)[..36])).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_revoked_grant_leaves_the_files_once_a_reader_has_finished() {
    let world = World::on_sqlite().await;
    let bot = world.bot("default: ask").await;
    let command = format!("deploy {}", secret(1));
    let id = world.hold(&bot, &bash("c1", &command)).await;
    let answer = json!({"action": "accept", "grant": {"command": command}});
    world.reply(&world.admin, &id, answer).await.unwrap();

    let mut reader = SqliteConnection::connect(&world.settings.database_url).await.unwrap();
    let mut reading = reader.begin().await.unwrap();
    sqlx::query("SELECT * FROM grants").fetch_all(&mut *reading).await.unwrap();
    let grants = world.list_grants(&world.admin, Default::default()).await.unwrap().items;
    world.revoke_grant(&world.admin, &grants[0].id).await.unwrap();
    world.hold(&bot, &bash("c2", "make")).await;
    assert!(is_on_disk(&world, &secret(1)));
    reading.rollback().await.unwrap();
    eventually(async || !is_on_disk(&world, &secret(1))).await;
}
