//! The lists of names in `data/lists.txt`.

use std::sync::OnceLock;

use crate::table;

/// One section, which is split when it is first needed.
pub(crate) struct List {
    title: &'static str,
    items: OnceLock<Items>,
}

struct Items {
    sorted_names: Vec<&'static str>,
    patterns: Vec<&'static str>,
    /// The patterns after a `!`.
    exceptions: Vec<&'static str>,
}

impl List {
    const fn titled(title: &'static str) -> Self {
        Self { title, items: OnceLock::new() }
    }

    fn items(&self) -> &Items {
        self.items.get_or_init(|| {
            let mut sections = table::sections(include_str!("../data/lists.txt"));
            let body = sections.find_map(|(mut titles, body)| {
                titles.any(|title| title == self.title).then_some(body)
            });
            let words = table::lines(body.unwrap_or_default()).flat_map(str::split_whitespace);
            let (exceptions, words): (Vec<_>, Vec<_>) = words.partition(|it| it.starts_with('!'));
            let (patterns, mut sorted_names): (Vec<_>, Vec<_>) =
                words.into_iter().partition(|word| word.contains('*'));
            sorted_names.sort_unstable();
            let exceptions = exceptions.into_iter().map(|word| &word[1..]).collect();
            Items { sorted_names, patterns, exceptions }
        })
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        let Items { sorted_names, patterns, exceptions } = self.items();
        let matches = |pattern: &&str| table::name_matches(pattern, name);
        (sorted_names.binary_search(&name).is_ok() || patterns.iter().any(matches))
            && !exceptions.iter().any(matches)
    }

    /// Its names and patterns.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static str> + '_ {
        let items = self.items();
        items.sorted_names.iter().chain(&items.patterns).copied()
    }
}

macro_rules! lists {
    ($($name:ident = $title:literal;)*) => {
        $(pub(crate) static $name: List = List::titled($title);)*

        #[test]
        fn each_list_is_in_the_file_and_each_section_is_used() {
            let sections = table::sections(include_str!("../data/lists.txt"));
            let titles: Vec<_> = sections.flat_map(|(titles, _)| titles).collect();
            assert_eq!(titles, [$($title),*]);
        }
    };
}

lists! {
    INERT_BUILT_INS = "inert built-ins";
    INERT_PROGRAMS = "inert programs";
    VERSIONED_PROGRAMS = "versioned programs";
    PRINT_ARGUMENTS = "programs that print their arguments";
    PRINT_VARIABLES = "programs that print variables";
    KEEP_ARGUMENTS = "commands that keep their arguments in the shell";
    TEXT_FILTERS = "programs that filter text";
    WRITE_NO_CONTENTS = "programs that write no contents";
    LOSE_NOTHING = "programs that lose nothing";
    DISCARD_THEIR_PATHS = "programs that discard only the paths that they name";
    DOWNLOADING_SUBCOMMANDS = "subcommands that download";
    INSTALLING_SUBCOMMANDS = "subcommands that install dependencies";
    SYSTEM_INSTALLERS = "package managers of the system";
    RUNNING_SUBCOMMANDS = "subcommands that start the project's program";
    DEPENDENCY_FILES = "files that list dependencies";
    PRINT_SETTINGS = "commands that print a version manager's settings";
    START_UP_SCRIPTS = "start-up scripts";
    PRINT_NUMBERS = "commands that print numbers";
    PRINT_FOLDERS = "commands that print a folder";
    HARMLESS_GIT_SETTINGS = "harmless git settings";
    HARMLESS_VARIABLES = "harmless variables";
    HARMLESS_SETTINGS = "harmless settings";
    CODE_PATH_VARIABLES = "variables that name folders of code";
    INSTALLATION_VARIABLES = "variables that name an installation";
    OUTPUT_VARIABLES = "variables that name folders for output";
    ALTERING_VARIABLES = "variables that load code or redirect a client";
    SUSPECT_VARIABLES = "variables that may name code";
    ADDRESS_VARIABLES = "variables that hold an address";
    SECRET_VARIABLES = "variables that hold a secret";
    TEMPORARY_VARIABLES = "variables that name the temporary folder";
    USUALLY_EXPORTED = "usually exported variables";
    ENVIRONMENT_LOADERS = "programs that give a command another environment";
    ZSH_PATHS = "zsh paths";
    ZSH_TABLES = "zsh tables";
    PROMPTS = "prompts";
    SET_BY_THE_SHELL = "variables that the shell sets";
    TEMPORARY_FOLDERS = "temporary folders";
    ROOT_FOLDERS = "folders in the root";
    PROGRAM_FOLDERS = "program folders";
    DEPENDENCY_FOLDERS = "folders of dependencies' programs";
    TASK_FILES = "files that define tasks";
    TOOL_WRAPPERS = "scripts that stand for a tool";
    GRAVE_TASKS = "grave words in a task's name";
    DOUBTFUL_TASKS = "doubtful words in a task's name";
    GRAVE_OPTIONS = "grave options of a script";
    CHECKING_TASKS = "words that start a checking task's name";
    LOCAL_TASKS = "words in a local task's name";
    GUARDED_PORTS = "guarded ports";
    GUARDED_ROUTES = "guarded routes";
    STORAGE_SCHEMES = "schemes that name no host";
    DNS_WORDS = "types and classes of DNS records";
}
