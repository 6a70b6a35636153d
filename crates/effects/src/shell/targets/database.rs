//! The database that a client connects to.

use super::{Finder, Found, Setting, Source, Spot, open};
use crate::{
    DatabaseAddress, Lookup, TargetKey, pattern::symbolic, programs::Client, target::add_new,
};

const UNREADABLE: &str = "its address cannot be read";
const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "::1"];

impl Finder<'_, '_, '_> {
    /// The sources give a name or an address, which a client at their end completes.
    pub(super) fn databases(&mut self, sources: &[Source]) -> Vec<Spot> {
        let client = sources.iter().find_map(|source| match source {
            Source::Setting(Setting::Database(client)) => Some(*client),
            _ => None,
        });
        let (mut given, mut is_final) = (Vec::new(), false);
        for source in sources {
            if !is_final {
                is_final = self.add_addresses(source, client, &mut given);
            }
        }
        if given.contains(&Err(Spot::Unstated)) {
            given.retain(|address| !matches!(address, Err(Spot::Unnamed)));
        } else if !is_final && client.is_some() {
            given.push(Ok(DatabaseAddress::default()));
        }
        let complete = |address: Result<_, Spot>| match address {
            Ok(address) => self.complete(client, address),
            Err(spot) => vec![spot],
        };
        given.into_iter().flat_map(complete).collect()
    }

    /// Says whether the source surely has one.
    fn add_addresses(
        &mut self,
        source: &Source,
        client: Option<Client>,
        given: &mut Vec<Result<DatabaseAddress, Spot>>,
    ) -> bool {
        let found = match source {
            Source::Variable(name) => self.line_variable(name),
            Source::Option(names) => Found::of(self.scan.value_of(names)),
            Source::First => {
                let first = self.scan.operands().first().map(|arg| arg.text.as_str());
                // The operands of MongoDB's tools are files, unless one is a URL.
                let is_tool =
                    client == Some(Client::Mongo) && !matches!(self.program, "mongo" | "mongosh");
                Found::of(
                    first.filter(|it| !is_tool || it.contains("://") || symbolic::has_holes(it)),
                )
            }
            Source::Default(name) => Found::of(Some(&**name)),
            // Every database of the host, or one that the line does not name.
            Source::Open | Source::OpenWith(_)
                if client.is_some() && self.source(source).is_final =>
            {
                let name = symbolic::HOLE.to_string();
                given.push(Ok(DatabaseAddress { name, ..DatabaseAddress::default() }));
                return true;
            }
            _ => self.source(source),
        };
        for spot in &found.spots {
            given.push(spot.text().map_or(Err(spot.clone()), |text| self.address(text, client)));
        }
        if let (Source::Variable(name), false) = (source, found.is_final) {
            match self.inherited(Lookup::Address(name.to_string())) {
                Ok(parts) if parts.is_empty() => {}
                answer => {
                    let is_known = answer.is_ok();
                    given.push(answer.map(|parts| DatabaseAddress::from_parts(&parts)));
                    return is_known;
                }
            }
        }
        found.is_final && !found.spots.is_empty()
    }

    fn address(&mut self, word: &str, client: Option<Client>) -> Result<DatabaseAddress, Spot> {
        let mut chars = word.chars();
        let whole = chars.next().filter(|_| chars.next().is_none());
        if let Some(variable) = whole.and_then(|hole| self.variable_behind(hole)) {
            let parts = self.inherited(Lookup::Address(variable));
            if !parts.as_ref().is_ok_and(Vec::is_empty) {
                self.resolved.push(word.to_owned());
                return parts.map(|parts| DatabaseAddress::from_parts(&parts));
            }
        }
        // The variables in an address may hold its password, so only a plain name is resolved.
        let text = if whole.is_some() { self.resolve(word) } else { word.to_owned() };
        if DatabaseAddress::is_one(&text) {
            // Unquoted, its `?` is a wildcard that matches no file.
            let text = text.replace(symbolic::ONE, "?");
            return DatabaseAddress::parse(&text).ok_or_else(|| open(UNREADABLE));
        }
        match (client, text.split_once('/')) {
            (Some(Client::Mysql), _) => {}
            _ if text.starts_with(symbolic::is_hole) => {
                return Err(open("its address is computed"));
            }
            (Some(Client::Mongo), Some(_)) => {
                return DatabaseAddress::parse(&format!("mongodb://{text}"))
                    .ok_or_else(|| open(UNREADABLE));
            }
            (Some(Client::Mongo), None) if text.contains(['.', ':']) && !text.ends_with(".js") => {
                return Ok(DatabaseAddress { hosts: text, ..DatabaseAddress::default() });
            }
            (None, _) => return Err(open(UNREADABLE)),
            _ => {}
        }
        Ok(DatabaseAddress { name: text, ..DatabaseAddress::default() })
    }

    fn complete(&mut self, client: Option<Client>, address: DatabaseAddress) -> Vec<Spot> {
        let hosts = Found::of(Some(&address.hosts));
        let names = Found::of(Some(&address.name));
        let (hosts, names) = match client {
            Some(Client::Postgres) => self.postgres(hosts, names, &address.service),
            Some(Client::Mysql) => self.mysql(hosts, names),
            Some(Client::Mongo) => {
                (hosts.or(|| self.option("-h|--host")), names.or(|| self.option("-d|--db")))
            }
            Some(Client::Redis) => {
                (hosts.or(|| self.option("-h")), names.or(|| self.option("-n")).or_default("0"))
            }
            None => (hosts, names),
        };
        let hosts = match self.shell.context.is_remote() {
            true => hosts.or(|| Found::surely(open(super::facts::ELSEWHERE))),
            false => hosts.or_default("localhost"),
        };
        // Without a name, its statements may name any.
        let names = names.or(|| Found::of(Some(symbolic::UNKNOWN_WORD)));
        self.pairs(hosts.spots, names.spots)
    }

    fn pairs(&self, hosts: Vec<Spot>, mut names: Vec<Spot>) -> Vec<Spot> {
        let stated = self.shell.resolver.machine.and_then(|it| it.stated(TargetKey::Database));
        let stated = stated.map(symbolic::clean);
        let stated_host = stated.as_deref().and_then(|it| it.split('/').next());
        if hosts == [Spot::Unstated] && names.iter().all(|name| name.known_name().is_none()) {
            return hosts;
        }
        names
            .iter_mut()
            .filter(|it| it.text().is_none())
            .for_each(|it| *it = Spot::named(symbolic::HOLE));
        let mut spots = Vec::new();
        for host in hosts {
            let list = match (&host, host.text()) {
                (Spot::Unstated, _) => stated_host.unwrap_or(symbolic::UNKNOWN_WORD),
                (_, list) => list.unwrap_or(symbolic::UNKNOWN_WORD),
            };
            for host in DatabaseAddress::host_names(list) {
                let aliases = LOOPBACK.into_iter().filter(|_| LOOPBACK.contains(&host.as_str()));
                let spellings = [host.as_str()].into_iter().chain(aliases);
                let spot = |name: &str| {
                    Spot::Named(spellings.clone().map(|host| format!("{host}/{name}")).collect())
                };
                add_new(&mut spots, names.iter().filter_map(Spot::text).map(spot));
            }
        }
        spots
    }

    fn postgres(&mut self, hosts: Found, names: Found, service: &str) -> (Found, Found) {
        let (mut hosts, mut names) = (hosts.or(|| self.option("-h|--host")), names);
        if !hosts.is_final || !names.is_final {
            let service = Found::of(Some(service)).or(|| self.variable("PGSERVICE"));
            for spot in service.spots.into_iter().filter(|spot| *spot != Spot::Unstated) {
                let parts = spot.text().ok_or(spot.clone()).and_then(|name| {
                    let file = self.files_in("PGSERVICEFILE")?;
                    self.look_up(Lookup::PostgresService { file, name: name.to_owned() })
                });
                let [host, name] = in_file(parts, service.is_final);
                (hosts, names) = (hosts.or(|| host), names.or(|| name));
            }
        }
        let mut hosts = hosts.or(|| self.variable("PGHOST"));
        // It goes there whatever the host is called.
        let numeric = self.variable("PGHOSTADDR");
        hosts.spots.extend(numeric.spots.into_iter().filter(|spot| spot.text().is_some()));
        let names = names.or(|| self.variable("PGDATABASE"));
        (hosts, names.or(|| self.option("-U|--username")).or(|| self.variable("PGUSER")))
    }

    fn mysql(&mut self, hosts: Found, names: Found) -> (Found, Found) {
        let hosts = hosts.or(|| self.option("-h|--host"));
        if (hosts.is_final && names.is_final) || self.scan.is_on("--no-defaults") {
            return (hosts.or(|| self.variable("MYSQL_HOST")), names);
        }
        let mut file = |option| self.scan.value_of(option).map(|file| self.files(file));
        let (only, extra) = (file("--defaults-file"), file("--defaults-extra-file"));
        let parts = match self.scan.is_on("--login-path|--defaults-group-suffix") {
            true => Err(open("a group of options decides it")),
            false => {
                self.look_up(Lookup::MysqlOptions { program: self.program.into(), only, extra })
            }
        };
        let [host, name] = in_file(parts, true);
        (hosts.or(|| host).or(|| self.variable("MYSQL_HOST")), names.or(|| name))
    }
}

/// The hosts and the name that a file of settings gives.
fn in_file(parts: Result<Vec<String>, Spot>, is_sure: bool) -> [Found; 2] {
    let found = match parts.map(|parts| DatabaseAddress::from_parts(&parts)) {
        Ok(address) => [address.hosts, address.name].map(|text| Found::of(Some(text))),
        Err(spot) => [spot.clone(), spot].map(Found::surely),
    };
    found.map(|found| Found { is_final: found.is_final && is_sure, ..found })
}
