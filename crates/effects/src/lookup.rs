//! The settings of a machine that say where commands land.

use std::fmt;

/// One setting for the hook to look up. `machine.settings` has the answer under its text: no
/// value if it is not set, and else as each variant says. Where a file or a folder is `None`, the
/// hook's environment says where it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lookup {
    /// The value of an environment variable that holds no secret.
    Variable(String),
    /// One empty value if this variable is set.
    IsSet(String),
    /// The parts of the database's address that this variable holds.
    Address(String),
    /// One empty value if this path leads to a folder.
    IsFolder(String),
    /// The branch that `git checkout NAME` goes to, `HEAD` if it detaches, and no value for a path.
    Checkout {
        /// Where git runs.
        folder: String,
        /// Its operand.
        name: String,
    },
    /// The current Kubernetes context.
    KubeContext {
        /// As `KUBECONFIG` lists them.
        files: Option<String>,
    },
    /// A context's namespace.
    KubeNamespace {
        /// As `KUBECONFIG` lists them.
        files: Option<String>,
        /// The context.
        context: String,
    },
    /// The project of one of gcloud's configurations.
    GcloudProject {
        /// As `CLOUDSDK_CONFIG` names it.
        folder: Option<String>,
        /// The active one if `None`.
        configuration: Option<String>,
    },
    /// The name and the id of an Azure subscription.
    AzureSubscription {
        /// As `AZURE_CONFIG_DIR` names it.
        folder: Option<String>,
        /// Its name or id; the default one if `None`.
        name: Option<String>,
    },
    /// The workspace that is selected.
    TerraformWorkspace {
        /// Terraform's data folder.
        folder: String,
    },
    /// The stack that is selected.
    PulumiStack {
        /// Where pulumi runs.
        folder: String,
    },
    /// The parts of the address of a service in PostgreSQL's service files.
    PostgresService {
        /// As `PGSERVICEFILE` names it.
        file: Option<String>,
        /// The service.
        name: String,
    },
    /// The parts of the address in MySQL's option files.
    MysqlOptions {
        /// The client, which has a group of its own there.
        program: String,
        /// The one file to read.
        only: Option<String>,
        /// A file to read as well.
        extra: Option<String>,
    },
}

impl fmt::Display for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, of, within) = match self {
            Self::Variable(name) => return write!(f, "${name}"),
            Self::IsSet(name) => return write!(f, "${name} is set"),
            Self::IsFolder(path) => return write!(f, "{path} is a folder"),
            Self::Address(name) => return write!(f, "database in ${name}"),
            Self::Checkout { folder, name } => ("git checkout", Some(name), Some(folder)),
            Self::KubeContext { files } => ("kube context", None, files.as_ref()),
            Self::KubeNamespace { files, context } => {
                ("kube namespace", Some(context), files.as_ref())
            }
            Self::GcloudProject { folder, configuration } => {
                ("gcloud project", configuration.as_ref(), folder.as_ref())
            }
            Self::AzureSubscription { folder, name } => {
                ("azure subscription", name.as_ref(), folder.as_ref())
            }
            Self::TerraformWorkspace { folder } => ("terraform workspace", None, Some(folder)),
            Self::PulumiStack { folder } => ("pulumi stack", None, Some(folder)),
            Self::PostgresService { file, name } => ("postgres service", Some(name), file.as_ref()),
            Self::MysqlOptions { program, only, extra } => {
                let what = if only.is_some() { "mysql options" } else { "all mysql options" };
                (what, Some(program), only.as_ref().or(extra.as_ref()))
            }
        };
        f.write_str(what)?;
        // Quoted, so that no name can pass for another lookup.
        of.map_or(Ok(()), |name| write!(f, " of {name:?}"))?;
        within.map_or(Ok(()), |place| write!(f, " in {place}"))
    }
}
