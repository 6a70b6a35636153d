//! Looking at what a database holds, and opening the released one.

use countersign_service::Caller;
use futures::TryStreamExt;
use serde_json::Value;

use super::{World, from, postgres};

/// Never regenerate it once released. Its one pending approval expires in the year 3000.
const FIRST_RELEASE: &[u8] = include_bytes!("../../fixtures/0.1.0.sqlite");

impl World {
    pub fn is_postgres(&self) -> bool {
        self.settings.database_url.starts_with("postgres")
    }

    /// A server on the database that version 0.1.0 wrote, on this one's kind of database.
    pub async fn of_first_release(&self) -> Self {
        let path = self.path("old.db");
        std::fs::write(&path, FIRST_RELEASE).unwrap();
        let url = format!("sqlite://{}", path.display());
        let world = self.another(|settings| settings.database_url = url).await;
        if !self.is_postgres() {
            return world;
        }
        let url = postgres::new_database();
        world.move_to(&Caller::Operator, &url).await.unwrap();
        world.restart(|settings| settings.database_url = url).await
    }

    /// Each text column that has `text` in any letter case, as `table.column`.
    pub async fn columns_with(&self, text: &str) -> Vec<String> {
        let columns = self.sql(if self.is_postgres() {
            "SELECT table_name || '.' || column_name FROM information_schema.columns
             WHERE table_schema = 'public' AND data_type = 'text'"
        } else {
            "SELECT tables.name || '.' || columns.name
             FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
             WHERE tables.type = 'table' AND columns.type = 'TEXT'"
        });
        let searches: Vec<_> = (columns.await.iter())
            .map(|column| {
                let table = column.split('.').next().unwrap();
                format!(
                    "SELECT '{column}' FROM {table} WHERE LOWER({column}) LIKE LOWER('%{text}%')"
                )
            })
            .collect();
        self.sql(&searches.join(" UNION ")).await
    }

    /// The lines of an export, for its filter's JSON.
    pub async fn exported(&self, filter: Value) -> Vec<Value> {
        let pieces = self.export_audit(&Caller::Operator, from(filter)).await.unwrap();
        let text = String::from_utf8(pieces.try_concat().await.unwrap()).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Whether the search index covers all but the last few entries.
    pub async fn is_indexed(&self) -> bool {
        let covered = "SELECT value FROM installation WHERE name = 'indexed_through'
             AND CAST(value AS BIGINT) + 32 > (SELECT MAX(seq) FROM log)";
        !self.sql(covered).await.is_empty()
    }
}
