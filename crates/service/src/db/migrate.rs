//! The schema's history.

use std::time::Duration;

use sqlx::{
    SqlStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};

use super::{Db, connect::unusable};
use crate::Result;

/// The migrations in one database's folder, numbered from 1.
macro_rules! migrator {
    ($folder:literal) => {
        migrator!($folder: "0001_accounts", "0002_decisions", "0003_outbox", "0004_access", "0005_auditing", "0006_reviewers", "0007_fleet", "0008_search")
    };
    ($folder:literal: $($name:literal),*) => {
        numbered(&[$(($name, include_str!(concat!("../../../../migrations/", $folder, "/", $name, ".sql")))),*])
    };
}

fn numbered(files: &[(&'static str, &'static str)]) -> Migrator {
    let migrations = (1..).zip(files).map(|(version, &(name, text))| {
        Migration::new(
            version,
            name.into(),
            MigrationType::Simple,
            SqlStr::from_static(text),
            false,
        )
    });
    Migrator::with_migrations(migrations.collect())
}

impl Db {
    pub(super) async fn migrate(&self) -> Result<()> {
        let outcome = match self {
            Self::Sqlite { write, .. } => {
                // SQLite has no lock for this, so a process that starts at the same moment can win.
                let migrator = migrator!("sqlite");
                let mut outcome = migrator.run(write).await;
                for pause in [50, 200, 1000] {
                    if outcome.is_err() {
                        tokio::time::sleep(Duration::from_millis(pause)).await;
                        outcome = migrator.run(write).await;
                    }
                }
                outcome
            }
            Self::Postgres { write, .. } => migrator!("postgres").run(write).await,
        };
        outcome.map_err(|error| match error {
            MigrateError::VersionMissing(_) => {
                unusable("a newer version of Countersign has used it")
            }
            error => unusable(error),
        })
    }
}
