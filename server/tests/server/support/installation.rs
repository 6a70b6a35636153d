use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::PathBuf,
    process::{Child, ChildStdout, Command, Output, Stdio},
};

use tempfile::TempDir;

use super::{Client, PATIENCE, PROFILE, eventually};

pub const PASSWORD: &str = "correct horse battery";

/// A folder with a config file, and a database.
pub struct Installation {
    folder: TempDir,
    pub database: String,
    pub variables: Vec<(&'static str, &'static str)>,
}

impl Installation {
    pub fn new(config: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let database = format!("sqlite://{}/test.db", folder.path().display());
        let installation = Self { folder, database, variables: Vec::new() };
        installation.configure(config);
        installation
    }

    pub fn on(database: String) -> Self {
        Self { database, ..Self::new("") }
    }

    pub fn configure(&self, config: impl AsRef<[u8]>) {
        fs::write(self.path("config.toml"), config).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_countersign-server"));
        command.current_dir(self.folder.path()).env_clear().envs(self.variables.iter().copied());
        command.args(args).args(["--database", &self.database, "--config", "config.toml"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &[&str], input: &[u8]) -> Output {
        let mut child = self.command(args).spawn().unwrap();
        // It may have refused its arguments and gone already.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// The standard output of a subcommand that must succeed.
    #[track_caller]
    pub fn succeeds(&self, args: &[&str], input: impl AsRef<[u8]>) -> String {
        let output = self.run(args, input.as_ref());
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    /// The standard error of a subcommand that must fail.
    #[track_caller]
    pub fn fails(&self, args: &[&str], input: &str) -> String {
        let output = self.run(args, input.as_bytes());
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Adds `admin`, and returns their token.
    pub fn add_admin(&self) -> String {
        self.succeeds(&["user", "add", "admin", "--role", "admin", "--print-token"], PASSWORD)
    }

    #[track_caller]
    pub fn serve(&self) -> Server {
        let log = fs::File::options().create(true).append(true).open(self.path("log")).unwrap();
        let mut command = self.command(&["serve", "--listen", "127.0.0.1:0"]);
        let mut child = command.stderr(log).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let mut server = Server { child, stdout, base: String::new() };
        let line = server.next_line();
        let base = line.strip_prefix("listening on ");
        server.base = base.unwrap_or_else(|| panic!("no server: {line}{}", self.log())).to_owned();
        server
    }

    /// What its servers have written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    pub fn team(self) -> Team {
        let token = self.add_admin();
        let server = self.serve();
        let admin = server.nobody().bearing(&token);
        admin.send("PUT", "/v1/profiles/test", PROFILE).ok();
        Team { agent: admin.new_agent("agent", "admin"), admin, server, installation: self }
    }
}

/// A running server, killed when dropped.
pub struct Server {
    child: Child,
    stdout: BufReader<ChildStdout>,
    pub base: String,
}

impl Server {
    pub fn nobody(&self) -> Client {
        Client::new(&self.base)
    }

    /// Opens a connection and sends `start`, which need not be a whole request.
    pub fn connect(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.base.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    pub fn next_line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    pub fn pid(&self) -> libc::pid_t {
        self.child.id().try_into().unwrap()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Sends SIGTERM, requires a clean exit, and returns the rest of its standard output.
    #[allow(unsafe_code)]
    pub fn terminate(&mut self) -> String {
        // SAFETY: the child has not been reaped, so the id is still its own.
        assert_eq!(unsafe { libc::kill(self.pid(), libc::SIGTERM) }, 0);
        eventually("the server has stopped", || self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
        let mut rest = String::new();
        self.stdout.read_to_string(&mut rest).unwrap();
        rest
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A server with an admin, the profile `test` and an agent that has it.
pub struct Team {
    pub server: Server,
    pub admin: Client,
    pub agent: Client,
    pub installation: Installation,
}

impl Team {
    pub fn new() -> Self {
        Installation::new("").team()
    }

    /// Kills the server if it still runs, and starts another.
    pub fn restart(&mut self) {
        self.server.kill();
        self.server = self.installation.serve();
        self.admin = self.admin.at(&self.server);
        self.agent = self.agent.at(&self.server);
    }
}
