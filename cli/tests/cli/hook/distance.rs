//! Hooks share one connection to a distant server.

use std::{
    fs,
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    os::unix::fs::{FileTypeExt, PermissionsExt},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use super::{bash, permission, permission_reason, with};
use crate::support::{Machine, Server, assert_contains, eventually};

const PROFILE: &str = "default: allow\nrules:\n- {command: git push, decision: deny}";
const RELAYS: &str = "~/.config/countersign/state/relays";

#[derive(Default)]
struct Network {
    url: String,
    connections: AtomicUsize,
    /// The connections before this one lose all that is sent, as after a change of network.
    first_alive: AtomicUsize,
}

/// A machine that reaches its server through a slow network.
fn distant() -> (Server, Machine, Arc<Network>) {
    let (server, mut machine) = Server::with_agent(PROFILE);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    machine.set("COUNTERSIGN_URL", &url);
    let network = Arc::new(Network { url, ..Network::default() });
    let address = server.url.replace("http://", "");
    let shared = Arc::clone(&network);
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let number = shared.connections.fetch_add(1, SeqCst);
            let Ok(far) = TcpStream::connect(&address) else { continue };
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                let network = Arc::clone(&shared);
                thread::spawn(move || {
                    let mut buffer = vec![0; 1 << 20];
                    while let Ok(count @ 1..) = from.read(&mut buffer) {
                        thread::sleep(Duration::from_millis(25));
                        if number >= network.first_alive.load(SeqCst) {
                            let _ = to.write_all(&buffer[..count]);
                        }
                    }
                    let _ = to.shutdown(Shutdown::Both);
                });
            }
        }
    });
    (server, machine, network)
}

fn call(machine: &Machine, line: &str) -> Value {
    let payload = with(bash(line), json!({"tool_use_id": line}));
    machine.run(&["hook", "claude-code"], payload.to_string()).json()
}

fn socket(machine: &Machine) -> Option<PathBuf> {
    let mut entries = fs::read_dir(machine.path(RELAYS)).ok()?.flatten();
    Some(entries.find(|entry| entry.file_type().is_ok_and(|kind| kind.is_socket()))?.path())
}

fn with_relay() -> (Server, Machine, Arc<Network>) {
    let (server, machine, network) = distant();
    assert_eq!(permission(&call(&machine, "ls")), "allow");
    eventually("the relay", || socket(&machine));
    (server, machine, network)
}

#[test]
fn later_calls_open_no_connection_and_get_their_own_verdicts() {
    let (server, mut machine, network) = with_relay();
    let before = network.connections.load(SeqCst);
    assert_eq!(permission(&call(&machine, "pwd")), "allow");
    assert_eq!(permission(&call(&machine, "git push")), "deny");
    assert_eq!(server.list("/v1/decisions").len(), 3);
    machine.set("COUNTERSIGN_TOKEN", "csa_revoked");
    let refused = call(&machine, "date");
    assert_eq!(permission(&refused), "deny");
    assert_contains(permission_reason(&refused), "token");
    assert_eq!(network.connections.load(SeqCst), before);
    assert_eq!(fs::metadata(machine.path(RELAYS)).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_call_is_judged_once_when_the_kept_connection_has_gone_dead() {
    let (server, machine, network) = with_relay();
    network.first_alive.store(network.connections.load(SeqCst), SeqCst);
    assert_eq!(permission(&call(&machine, "pwd")), "allow");
    assert_eq!(server.list("/v1/decisions").len(), 2);
}

#[test]
fn the_relay_ends_with_the_server_and_calls_are_denied_until_it_is_back() {
    let (mut server, machine, _network) = with_relay();
    server.kill();
    assert_contains(permission_reason(&call(&machine, "pwd")), "cannot reach");
    eventually("the relay to end", || socket(&machine).is_none().then_some(()));
    server.restart();
    assert_eq!(permission(&call(&machine, "pwd")), "allow");
    eventually("another relay", || socket(&machine));
}

#[test]
fn the_config_can_turn_it_off() {
    let (_server, machine, network) = with_relay();
    machine.write("~/.config/countersign/config.toml", "relay = false");
    let before = network.connections.load(SeqCst);
    assert_eq!(permission(&call(&machine, "pwd")), "allow");
    assert_eq!(network.connections.load(SeqCst), before + 1);
}

#[test]
fn a_managed_hook_uses_it_only_if_the_admin_says_so() {
    let (server, machine, network) = with_relay();
    server.admin("POST", "/v1/users", json!({"name": "mia", "role": "member"}));
    let key = server.admin("POST", "/v1/tokens", json!({"name": "fleet", "kind": "enrolment_key"}));
    machine.write("key", key["token"].as_str().unwrap());
    let connections_of_a_call = |options: &[&str]| {
        let install = ["install", "--root", "root", "--user", "mia", "--key-file", "key"];
        machine.run(&[&install[..], &["--url", &network.url], options].concat(), "").succeeded();
        let hook = ["hook", "claude-code", "--managed", "root/etc/countersign/config.toml"];
        let call = || machine.run(&hook, bash("pwd").to_string()).json();
        // The first fetches what it needs to know of the profile.
        call();
        let before = network.connections.load(SeqCst);
        assert_eq!(permission(&call()), "allow");
        network.connections.load(SeqCst) - before
    };
    assert_eq!(connections_of_a_call(&[]), 1);
    assert_eq!(connections_of_a_call(&["--relay"]), 0);
}
