//! What the log's first page costs with many entries, as a ratio to its cost with ten thousand.
//!
//! `cargo bench -p countersign-service --bench log -- [ENTRIES]`, a million by default.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use api::{LogFilter, NewAgent, SaveProfile, Timestamp};
use countersign_service::{Caller, Service, Settings};
use futures::future::try_join_all;
use serde_json::{Value, from_value, json};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const FEW: u32 = 10_000;
const CLIENTS: u32 = 64;
const AGENTS: u32 = 8;
const ROUNDS: usize = 41;
const PROFILE: &str = "default: deny
rules:
  - {name: reads, tool: 'mcp__store__get*', decision: allow}
  - {name: drops, tool: mcp__store__drop, decision: deny}";

#[tokio::main]
async fn main() -> Result<()> {
    let many = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1_000_000);
    let folder = tempfile::tempdir()?;
    let url = |name| format!("sqlite://{}/{name}.db", folder.path().display());
    let logs = [Log::fill(url("few"), FEW).await?, Log::fill(url("many"), many).await?];
    // The index is built about once a second.
    tokio::time::sleep(Duration::from_secs(3)).await;

    println!("{:<42} {FEW:>10} {many:>10}  ratio", "first page, ms");
    let filters = [
        json!({}),
        json!({"agent": "agent3"}),
        json!({"decision": "deny"}),
        json!({"session": "s2"}),
        json!({"rule": "drops", "agent": "agent2"}),
        json!({"tool": "mcp__store__drop", "decision": "allow"}),
        json!({"q": "repo1 txt"}),
        json!({"q": "file77"}),
        json!({"q": "nowhere"}),
        json!({"until": "halfway"}),
    ];
    for filter in filters {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (log, times) in logs.iter().zip(&mut times) {
                times.push(log.first_page(&filter).await?);
            }
        }
        let [few, many] = times.map(|mut times| {
            times.sort();
            times[ROUNDS / 2].as_secs_f64() * 1000.0
        });
        println!("{:<42} {few:>10.2} {many:>10.2} {:>6.2}", filter.to_string(), many / few);
    }
    Ok(())
}

struct Log {
    service: Service,
    halfway: Timestamp,
}

impl Log {
    async fn fill(url: String, entries: u32) -> Result<Self> {
        let service = Service::open(Settings::new(url)).await?;
        let profile = SaveProfile { source: PROFILE.to_owned(), ..SaveProfile::default() };
        service.save_profile(&Caller::Operator, "coding", profile).await?;
        let mut agents = Vec::new();
        for nth in 0..AGENTS {
            let new = NewAgent { name: format!("agent{nth}"), ..NewAgent::default() };
            let issued = service.create_agent(&Caller::Operator, new).await?;
            agents.push(service.authenticate(issued.token.expose()).await?);
        }
        let (started, clock) = (Timestamp::now(), Instant::now());
        let clients = (0..CLIENTS).zip(agents.iter().cycle()).map(|(client, agent)| {
            let numbers = (client..entries).step_by(CLIENTS as usize);
            tokio::spawn(send(service.clone(), agent.clone(), numbers))
        });
        try_join_all(clients).await?.into_iter().collect::<Result<()>>()?;
        let rate = f64::from(entries) / clock.elapsed().as_secs_f64();
        println!("{entries} durable decisions from {CLIENTS} tasks, {rate:.0} a second");
        Ok(Self { service, halfway: started.checked_add(clock.elapsed() / 2)? })
    }

    async fn first_page(&self, filter: &Value) -> Result<Duration> {
        let filter = filter.to_string().replace("halfway", &self.halfway.to_string());
        let filter: LogFilter = serde_json::from_str(&filter)?;
        let clock = Instant::now();
        self.service.list_decisions(&Caller::Operator, filter).await?;
        Ok(clock.elapsed())
    }
}

async fn send(service: Service, agent: Caller, numbers: impl Iterator<Item = u32>) -> Result<()> {
    for n in numbers {
        let tool = ["get", "get_all", "drop", "get", "put"][n as usize % 5];
        let event = json!({
            "session": format!("s{}", n / 500),
            "call_id": format!("c{n}"),
            "tool": format!("mcp__store__{tool}"),
            "arguments": {"resource": format!("team{}/repo{}/file{n}.txt", n % 3, n % 7)},
        });
        service.decide(&agent, from_value(event)?, Duration::ZERO).await?;
    }
    Ok(())
}
