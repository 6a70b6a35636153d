//! `countersign mcp`: a gateway in front of an MCP server, which judges its tools, resources and prompts.
//!
//! A request goes from `handler` through `paused` to `relay`, and a judged one through `call` on the
//! way. The client and upstream may each be on any revision; `caller` and `upstream` hide which.

mod blobs;
mod call;
mod caller;
mod definitions;
mod endpoint;
mod gateway;
mod handler;
mod inbox;
mod judge;
mod listing;
mod method;
mod oauth;
mod output_schema;
mod paused;
mod question;
mod relay;
mod rewrite;
mod serve;
mod tasks;
mod team;
mod transport;
mod upstream;
mod upstream_task;
mod wire;

use std::{
    ffi::OsString, net::SocketAddr, path::PathBuf, process::ExitCode, sync::Arc, time::Duration,
};

use api::Secret;
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};

use self::{
    definitions::Definitions,
    gateway::{Gateway, GatewayOptions},
    oauth::OAuth,
    serve::{Clients, Listen},
    upstream::Target,
};
use crate::{
    config::Config,
    error::{Context, Error, Result},
    files,
    id::new_id,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("server").required(true).args(["upstream", "command"]))]
pub(crate) struct Args {
    /// The server's name in rules: its tools are mcp__NAME__TOOL
    #[arg(long, value_parser = server_name)]
    name: String,
    /// The server's streamable HTTP address, in place of a command
    #[arg(long, value_name = "URL")]
    upstream: Option<url::Url>,
    /// A header for --upstream; may be repeated
    #[arg(long = "header", value_name = "NAME: VALUE", conflicts_with = "command")]
    headers: Vec<String>,
    /// The environment variable that holds a bearer token for --upstream
    #[arg(long, value_name = "VARIABLE", conflicts_with = "command")]
    bearer_env: Option<String>,
    /// Sign in to --upstream with OAuth, through the browser, and exit
    #[arg(long, conflicts_with_all = ["command", "bearer_env"])]
    login: bool,
    /// Forget the sign-in to --upstream, and exit
    #[arg(long, conflicts_with_all = ["command", "login"])]
    logout: bool,
    /// An OAuth client that is registered with the server [default: --login registers one]
    #[arg(long, value_name = "ID", conflicts_with_all = ["command", "bearer_env"])]
    client_id: Option<String>,
    /// The environment variable that holds that client's secret. Without --login, the gateway
    /// signs in as the client itself
    #[arg(long, value_name = "VARIABLE", requires = "client_id")]
    client_secret_env: Option<String>,
    /// An OAuth scope to ask for; may be repeated
    #[arg(long = "scope", value_name = "SCOPE", conflicts_with = "command")]
    scopes: Vec<String>,
    /// The only authorization server to use, which may then be on a private network
    #[arg(long, value_name = "URL", conflicts_with = "command")]
    issuer: Option<String>,
    /// The port of --login's redirect, http://127.0.0.1:PORT/callback [default: a free one]
    #[arg(long, value_name = "PORT", conflicts_with = "command")]
    redirect_port: Option<u16>,
    /// Serve streamable HTTP at ADDR/mcp in place of stdio; beyond loopback, only with --team
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// Serve many agents: each client sends its own agent's token as a bearer token
    #[arg(long, requires = "listen")]
    team: bool,
    /// Serve HTTPS with this certificate chain, in PEM
    #[arg(long, value_name = "FILE", requires_all = ["listen", "tls_key"])]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve plain HTTP beyond loopback, since a proxy in front does TLS
    #[arg(long, requires = "team", conflicts_with = "tls_cert")]
    behind_proxy: bool,
    /// Ask again about the changes to tools that were declined
    #[arg(long)]
    ask_again: bool,
    /// The Countersign session [default: a new one for the gateway's life]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    session: Option<String>,
    /// What ./ and relative paths mean in rules [default: the current directory]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// How long a call waits before it is told that its approval is still pending [default: 240
    /// for Claude Code, Codex and Gemini CLI, otherwise 50]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    deadline: Option<u32>,
    /// Who answers the server's own form elicitations
    #[arg(long, value_enum, default_value = "auto")]
    elicitations: Elicitations,
    /// The command that starts the server on stdio, after `--`
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Elicitations {
    /// The client if it can show forms, otherwise the console
    Auto,
    /// Always the console
    Console,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    #[expect(deprecated, reason = "the post-quantum provider needs a C toolchain and cmake")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // One thread keeps notifications in the order that they came.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.context("cannot start the gateway")?;
    let served = runtime.block_on(args.run());
    // A read of stdin cannot be interrupted, so it is not waited for.
    runtime.shutdown_background();
    served.map(|()| ExitCode::SUCCESS)
}

impl Args {
    async fn run(self) -> Result<()> {
        if self.login {
            return oauth::log_in(&self.oauth()?, self.redirect_port.unwrap_or(0)).await;
        }
        if self.logout {
            return oauth::log_out(&self.oauth()?);
        }
        let (config, listen) = (Config::load()?, self.listen()?);
        let own = config.agent_client(effects::GATEWAY);
        // On a team's gateway, one member should not have the say on tools that all of them get.
        let definitions = Definitions::new(&self.name, own.as_ref().ok().cloned())?;
        if self.ask_again {
            definitions.forget_declines()?;
        }
        let clients = match listen {
            None => Clients::Stdio(own?),
            Some(listen) if self.team => {
                let server = own.map(|own| own.url().clone()).or_else(|_| config.server())?;
                Clients::Team(server, listen)
            }
            Some(listen) => Clients::Agent(own?, listen),
        };
        serve::serve(self.options(definitions)?, clients).await
    }

    fn listen(&self) -> Result<Option<Listen>> {
        let Some(address) = self.listen else { return Ok(None) };
        let tls = self.tls_cert.clone().zip(self.tls_key.clone());
        if !address.ip().is_loopback() && !self.team {
            return Err(Error::new(
                "whoever reaches the gateway acts as its agent, so it listens only on loopback; \
                 with --team, each client needs a token",
            ));
        }
        if !address.ip().is_loopback() && tls.is_none() && !self.behind_proxy {
            return Err(Error::new(
                "tokens would cross the network in the clear: give --tls-cert and --tls-key, \
                 or --behind-proxy if a proxy does TLS",
            ));
        }
        Ok(Some(Listen { address, tls }))
    }

    fn options(self, definitions: Definitions) -> Result<GatewayOptions> {
        let project = std::path::absolute(self.project.as_deref().unwrap_or(".".as_ref()));
        Ok(GatewayOptions {
            target: self.target()?,
            name: self.name,
            session_is_named: self.session.is_some(),
            session: self.session.map_or_else(new_id, Ok)?,
            project: project.context("cannot find the project")?.to_string_lossy().into_owned(),
            home: files::home().ok().map(|home| home.to_string_lossy().into_owned()),
            deadline: self.deadline.map(|seconds| Duration::from_secs(seconds.into())),
            elicitations: self.elicitations,
            definitions: Arc::new(definitions),
        })
    }

    fn target(&self) -> Result<Target> {
        if let Some((program, arguments)) = self.command.split_first() {
            return Ok(Target::Program { program: program.clone(), arguments: arguments.to_vec() });
        }
        let settings = self.oauth()?;
        let mut headers =
            self.headers.iter().map(|text| header(text)).collect::<Result<Vec<_>>>()?;
        if let Some(variable) = &self.bearer_env {
            headers
                .push(header(&format!("{AUTHORIZATION}: Bearer {}", secret(variable)?.expose()))?);
        }
        let url = settings.url.to_string();
        let has_token = headers.iter().any(|(name, _)| name == AUTHORIZATION);
        let oauth = if has_token { None } else { Some(Arc::new(OAuth::new(settings)?)) };
        Ok(Target::Http { url, headers: headers.into_iter().collect(), oauth })
    }

    fn oauth(&self) -> Result<oauth::Settings> {
        let url = self.upstream.clone().filter(|url| ["http", "https"].contains(&url.scheme()));
        Ok(oauth::Settings {
            url: url.ok_or_else(|| Error::new("--upstream takes an http or https address"))?,
            issuer: self.issuer.clone(),
            client_id: self.client_id.clone(),
            client_secret: self.client_secret_env.as_deref().map(secret).transpose()?,
            scopes: self.scopes.clone(),
        })
    }
}

fn secret(variable: &str) -> Result<Secret> {
    let value = std::env::var(variable).unwrap_or_default();
    let value = Some(value.trim()).filter(|value| !value.is_empty());
    value.map(Secret::from).ok_or_else(|| Error::new(format!("{variable} is not set")))
}

/// The value may be a secret, so no message repeats it.
fn header(text: &str) -> Result<(HeaderName, HeaderValue)> {
    let (name, value) =
        text.split_once(':').ok_or_else(|| Error::new("--header takes `NAME: VALUE`"))?;
    let name = HeaderName::try_from(name.trim()).context("--header")?;
    let mut value = HeaderValue::try_from(value.trim()).context(&name)?;
    value.set_sensitive(true);
    Ok((name, value))
}

/// `__` would let one server's tool pass for another's.
fn server_name(name: &str) -> Result<String, &'static str> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let has_gap = name.split(['-', '_']).any(str::is_empty);
    if is_plain && !has_gap {
        return Ok(name.to_owned());
    }
    Err("use letters, digits and dots, with single `-` or `_` between them")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Why the gateway would not listen so. Nothing is bound.
    fn refusal(flags: &str) -> Option<String> {
        let command = <Args as clap::Args>::augment_args(clap::Command::new("mcp"));
        let line = format!("mcp --name a --listen {flags} -- server");
        let matches = command.get_matches_from(line.split(' '));
        let args = <Args as clap::FromArgMatches>::from_arg_matches(&matches).unwrap();
        args.listen().err().map(|error| error.to_string())
    }

    #[test]
    fn beyond_loopback_it_needs_tokens_and_tls() {
        let tls = "--tls-cert a --tls-key b";
        assert_eq!([refusal("127.0.0.1:0"), refusal("[::1]:0 --team")], [None, None]);
        assert!(refusal(&format!("0.0.0.0:0 {tls}")).unwrap().contains("only on loopback"));
        assert!(refusal("0.0.0.0:0 --team").unwrap().contains("in the clear"));
        assert_eq!(refusal(&format!("0.0.0.0:0 --team {tls}")), None);
        assert_eq!(refusal("[::]:0 --team --behind-proxy"), None);
    }

    #[test]
    fn a_name_cannot_pass_for_another_servers_tool() {
        assert!(server_name("my-team_notes.v2").is_ok());
        for name in ["", "a__b", "a-_b", "a_", "a*"] {
            assert!(server_name(name).is_err(), "{name}");
        }
    }
}
