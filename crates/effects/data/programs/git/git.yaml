git:
  does: reads
  help-options: -h -v
  options:
    -C: chdir
    -c: git-config
    --config-env: text alters
    --exec-path: any attached alters
    --git-dir: read
    --work-tree: path
    --namespace --super-prefix --attr-source: text
    --list-cmds: text attached
  flags: >-
    -p|--paginate -P|--no-pager --bare --no-replace-objects --no-optional-locks --no-advice --no-lazy-fetch
    --literal-pathspecs --glob-pathspecs --noglob-pathspecs --icase-pathspecs --html-path --man-path --info-path
  aliases:
    add: stage
  subcommands:
    status:
      does: reads
      operands: list...
      options:
        -v|--verbose: flag, then pathspec...
        --porcelain -u|--untracked-files --ignored --ignore-submodules --column -M|--find-renames: text attached
      flags: >-
        -s|--short -b|--branch --show-stash --ahead-behind --no-ahead-behind --long -z|--null --no-column
        --no-renames --renames --no-branch --no-short --no-show-stash
    ls-tree:
      does: reads
      operands: pathspec...
      options:
        --format: text
        --abbrev: text attached
      flags: -d -r -t -z -l|--long --name-only --name-status --object-only --full-name --full-tree --no-abbrev
    cat-file:
      does: reads
      operands: pathspec...
      options:
        --batch --batch-check --batch-command: text attached
        --path: text
      flags: >-
        -e -p -t -s --allow-unknown-type --use-mailmap --mailmap -z -Z --batch-all-objects --buffer --follow-symlinks
        --unordered --textconv --filters
    merge-base:
      does: reads
      operands: pathspec...
      flags: -a|--all --no-all --octopus --independent --is-ancestor --fork-point
    describe:
      does: reads
      operands: pathspec...
      options:
        --abbrev --dirty --broken: text attached
        --candidates --match --exclude: text
      flags: --contains --debug --all --no-all --tags --no-tags --long --first-parent --no-abbrev --exact-match --always
    rev-parse:
      does: reads
      target: {branch: git}
      operands: pathspec...
      options:
        --default --prefix --git-path --exclude --glob: text
        --resolve-git-dir: list
        --short --abbrev-ref --branches --tags --remotes --disambiguate --exclude-hidden --path-format: text attached
        --show-object-format --output-object-format --since --after --until --before: text attached
      flags: >-
        --parseopt --sq-quote --keep-dashdash --stop-at-non-option --stuck-long --revs-only --no-revs --flags --no-flags
        --verify -q|--quiet --sq --not --symbolic --symbolic-full-name --all --local-env-vars --git-dir --git-common-dir
        --show-toplevel --show-superproject-working-tree --shared-index-path --absolute-git-dir --is-inside-git-dir
        --is-inside-work-tree --is-bare-repository --is-shallow-repository --show-cdup --show-prefix --show-ref-format
        --end-of-options
    ls-files:
      walks: git
      does: reads
      operands: list...
      options:
        -X|--exclude-from --exclude-per-directory: read
        -x|--exclude --with-tree --format: text
        --abbrev: text attached
      flags: >-
        -z -t -v -f -c|--cached -d|--deleted -m|--modified -o|--others -i|--ignored -s|--stage -k|--killed --directory --eol
        --empty-directory --no-empty-directory -u|--unmerged --resolve-undo --exclude-standard --full-name
        --recurse-submodules --no-recurse-submodules --error-unmatch --no-abbrev --debug --deduplicate --sparse
    check-ignore:
      does: reads
      operands: list...
      flags: -q|--quiet -v|--verbose --stdin -z -n|--non-matching --no-index --index
    check-attr:
      does: reads
      operands: list...
      options:
        --source: text
      flags: -a|--all --no-all --cached --stdin -z
    check-mailmap:
      does: reads
      operands: text...
      options:
        --mailmap-file: read
        --mailmap-blob: text
      flags: --stdin
    check-ref-format:
      does: reads
      operands: text...
      flags: --normalize --allow-onelevel --no-allow-onelevel --refspec-pattern --branch
    diff, log, show, whatchanged, rev-list, diff-tree, diff-index, diff-files, range-diff:
      does: reads
      operands: pathspec...
      options:
        --output: write
        -O: read
        -L: any
        -S -G -I|--ignore-matching-lines --grep --grep-reflog --author --committer --since --since-as-filter --until: text
        --after --before --date --diff-filter -n|--max-count --skip --max-age --min-age --glob --exclude: text
        --exclude-hidden --encoding --diff-merges --decorate-refs --decorate-refs-exclude --creation-factor: text
        --stat-width --stat-name-width --stat-graph-width --stat-count --ws-error-highlight --src-prefix --dst-prefix: text
        --line-prefix --inter-hunk-context --output-indicator-new --output-indicator-old --output-indicator-context: text
        --diff-algorithm --anchored --word-diff-regex --color-moved-ws --rotate-to --skip-to --find-object: text
        --format --pretty --color --stat --decorate --word-diff --relative -U|--unified --abbrev: text attached
        -M|--find-renames -C|--find-copies -l --min-parents --max-parents --branches --tags --remotes: text attached
        --ancestry-path --no-walk --expand-tabs --notes --show-notes --show-linear-break --disk-usage: text attached
        --progress --filter --missing -X|--dirstat --dirstat-by-file -B|--break-rewrites --color-words: text attached
        --color-moved --ignore-submodules --submodule: text attached
      flags: >-
        --cached|--staged --merge-base --no-index --base --ours --theirs --oneline --graph --all --not --reverse --follow
        --source --full-diff --log-size --no-decorate --clear-decorations --mailmap --no-mailmap --use-mailmap
        --no-use-mailmap --all-match --invert-grep -i|--regexp-ignore-case --basic-regexp -E|--extended-regexp
        -F|--fixed-strings -P|--perl-regexp --remove-empty --merges --no-merges --no-min-parents --no-max-parents
        --first-parent --exclude-first-parent-only --reflog --alternate-refs --single-worktree --ignore-missing --bisect
        --bisect-vars --bisect-all --stdin --cherry --cherry-mark --cherry-pick --left-only --right-only --left-right
        -g|--walk-reflogs --merge --boundary --simplify-by-decoration --show-pulls --full-history --dense --sparse
        --simplify-merges --date-order --author-date-order --topo-order --do-walk --abbrev-commit --no-abbrev-commit
        --no-abbrev --no-expand-tabs --no-notes --standard-notes --no-standard-notes --show-notes-by-default
        --show-signature --no-show-signature --relative-date --parents --children --no-graph --no-diff-merges -m -c --cc
        --dd --remerge-diff --combined-all-paths -t -r -v -q|--quiet --root --always --no-commit-id --count --objects
        --objects-edge --objects-edge-aggressive --in-commit-order --indexed-objects --unpacked --object-names
        --no-object-names --no-filter --filter-provided-objects --filter-print-omitted --exclude-promisor-objects
        --use-bitmap-index --header --commit-header --no-commit-header --timestamp --no-ext-diff --no-relative
        --no-color-moved --no-color-moved-ws --no-indent-heuristic --no-rename-empty --no-follow --no-exit-code
        --end-of-options --no-dual-color --dual-color -p|--patch -s|--no-patch -u -W|--function-context --raw
        --patch-with-raw --patch-with-stat --numstat --shortstat --cumulative --check --summary --name-only --name-status
        --compact-summary --binary --full-index --no-color -z --no-prefix --default-prefix -D|--irreversible-delete
        --find-copies-harder --no-renames --rename-empty --minimal -w|--ignore-all-space -b|--ignore-space-change
        --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines --indent-heuristic --patience --histogram -a|--text -R
        --exit-code --ext-diff --textconv --no-textconv --ita-invisible-in-index --ita-visible-in-index --pickaxe-all
        --pickaxe-regex
    shortlog:
      like: git log
      options:
        --group: text
        -w: text attached
      flags: -n|--numbered -c|--committer -s|--summary -e|--email
    blame, annotate:
      does: reads
      operands: pathspec...
      options:
        --output: write
        -L --ignore-rev --date --since --encoding --diff-algorithm: text
        --contents --ignore-revs-file -S: read
        -C -M --abbrev: text attached
      flags: >-
        --reverse --first-parent --follow --incremental -b --root --show-stats --progress --no-progress --score-debug
        -f|--show-name -n|--show-number -p|--porcelain --line-porcelain -c -t -l -s -e|--show-email -w --no-ignore-revs-file
        --color-lines --color-by-age --minimal --no-abbrev
    grep:
      walks: git
      does: reads
      operands: text pathspec...
      options:
        -e: text, then pathspec...
        -f: read, then pathspec...
        -O|--open-files-in-pager: any attached alters
        --max-depth -C|--context -B|--before-context -A|--after-context --threads -m|--max-count: text
        --color: text attached
      flags: >-
        --cached --no-index --index --untracked --exclude-standard --no-exclude-standard --recurse-submodules
        --no-recurse-submodules -v|--invert-match -i|--ignore-case -w|--word-regexp -a|--text -I --textconv --no-textconv
        -r|--recursive --no-recursive -E|--extended-regexp -G|--basic-regexp -F|--fixed-strings -P|--perl-regexp
        -n|--line-number --column --no-column -h -H --full-name -l|--files-with-matches --name-only -L|--files-without-match
        -z|--null -o|--only-matching -c|--count --no-color --break --heading --no-heading -p|--show-function
        -W|--function-context --and --or --not -q|--quiet --all-match --ext-grep
    for-each-ref:
      does: reads
      operands: text...
      options:
        --start-after --count --format --exclude --sort --points-at --merged --no-merged --contains --no-contains: text
        --color: text attached
      flags: -s|--shell -p|--perl --python --tcl --omit-empty --no-color --ignore-case --stdin --include-root-refs
    show-ref:
      does: reads
      operands: text...
      options:
        -s|--hash --abbrev --exclude-existing: text attached
      flags: --tags --no-tags --branches --heads --exists --verify -h --head -d|--dereference --no-abbrev -q|--quiet
    show-branch:
      does: reads
      operands: text...
      options:
        --color --more -g|--reflog: text attached
      flags: >-
        -a|--all --no-all -r|--remotes --no-color --list --no-name --name --current --sha1-name --merge-base --independent
        --topo-order --topics --sparse --date-order
    name-rev:
      does: reads
      operands: text...
      options:
        --refs --exclude: text
      flags: >-
        --name-only --tags --no-tags --all --no-all --stdin --annotate-stdin --undefined --no-undefined --always --peel-tag
    cherry:
      does: reads
      operands: text...
      options:
        --abbrev: text attached
      flags: --no-abbrev -v|--verbose
    count-objects: {does: reads, flags: -v|--verbose -H|--human-readable}
    verify-commit, verify-tag:
      does: reads
      operands: text...
      options:
        --format: text
      flags: -v|--verbose --raw
    verify-pack:
      does: reads
      operands: read...
      options:
        --object-format: text
      flags: -v|--verbose -s|--stat-only
    patch-id: {does: reads, flags: --unstable --stable --verbatim}
    stripspace: {does: reads, flags: -s|--strip-comments -c|--comment-lines}
    column:
      does: reads
      options:
        --command --raw-mode --width --indent --nl --padding: text
        --mode: text attached
    fmt-merge-msg:
      does: reads
      options:
        -F|--file: read
        --log --summary: text attached
        -m|--message --into-name: text
      flags: --no-log
    var: {does: reads, operands: text..., flags: -l}
    version: {does: reads, flags: --build-options}
    help:
      does: reads
      operands: text...
      flags: >-
        -a|--all --external-commands --aliases --exclude-guides -m|--man -w|--web -i|--info -v|--verbose -g|--guides
        --user-interfaces --developer-interfaces -c|--config --config-for-completion --config-sections-for-completion
    last-modified: {does: reads, operands: list..., options: {--max-depth: text}, flags: -r|--recursive -t|--show-trees -z}
    repo:
      subcommands:
        info, structure: {does: reads, operands: text..., options: {--format: text}, flags: -z --all}
    refs:
      subcommands:
        list: {like: git for-each-ref}
        verify, exists: {does: reads, operands: text, flags: --strict --verbose}
        optimize: {like: git pack-refs}
    show-index, get-tar-commit-id: reads
    request-pull: {does: reads, operands: text remote text, flags: -p, altered-by: ext::*}
    # What it writes are objects that nothing refers to.
    merge-tree:
      does: reads
      operands: text...
      options:
        --merge-base -X|--strategy-option: text
      flags: --quiet --write-tree --trivial-merge --messages --no-messages -z --name-only --allow-unrelated-histories --stdin
    fsck:
      does: reads
      operands: text...
      flags: >-
        -v|--verbose --unreachable --dangling --no-dangling --tags --no-tags --root --cache --reflogs --no-reflogs --full
        --connectivity-only --strict --lost-found --progress --no-progress --name-objects
      cases:
        - {with: --lost-found, does: edits}
    hash-object:
      does: reads
      operands: read...
      options:
        -t --path: text
      flags: -w --stdin --stdin-paths --no-filters --filters --literally
      cases:
        - {with: -w, does: edits}
    interpret-trailers:
      does: reads
      operands: read...
      options:
        --in-place: flag edits
        --where --if-exists --if-missing --trailer: text
      flags: --trim-empty --only-trailers --only-input --unfold --parse --no-divider --divider
    ls-remote:
      does: reads
      operands: remote text...
      options:
        --upload-pack --exec: any alters
        --sort -o|--server-option: text
      flags: -q|--quiet -t|--tags --no-tags -b|--branches -h|--heads --refs --get-url --exit-code --symref
      altered-by: ext::*
    archive:
      walks: git
      does: reads
      options:
        -o|--output: write
        --add-file: read
        --remote: remote
        --exec: any alters
        --format --prefix --add-virtual-file --mtime: text
      flags: --worktree-attributes -v|--verbose -l|--list
    add:
      does: edits
      operands: pathspec...
      options:
        --pathspec-from-file: read
        --chmod: text
      flags: >-
        -n|--dry-run -v|--verbose -i|--interactive -p|--patch -e|--edit --no-edit -f|--force -u|--update --renormalize
        -N|--intent-to-add -A|--all --no-all --ignore-removal --refresh --ignore-errors --ignore-missing --sparse
        --warn-embedded-repo --pathspec-file-nul
      cases:
        - {with: -n, does: reads}
    commit:
      does: edits
      target: {branch: git-branch}
      operands: pathspec...
      options:
        -F|--file -t|--template --pathspec-from-file: read
        --author --date -m|--message -c|--reedit-message -C|--reuse-message --fixup --squash --trailer --cleanup: text
        -S|--gpg-sign -u|--untracked-files: text attached
      flags: >-
        -q|--quiet -v|--verbose --no-squash --reset-author -s|--signoff --no-signoff -e|--edit --no-edit --status
        --no-status --no-gpg-sign -a|--all --no-all -i|--include --interactive -p|--patch -o|--only -n|--no-verify --verify
        --dry-run --short --branch --ahead-behind --no-ahead-behind --porcelain --long -z|--null --amend --no-post-rewrite
        --post-rewrite --pathspec-file-nul --allow-empty --allow-empty-message
      cases:
        - {with: --dry-run, does: reads}
    push:
      does: publishes
      target: {branch: git}
      says: pushes commits
      operands: remote refspec...
      options:
        --repo: remote
        --receive-pack --exec: any alters
        --force-with-lease --signed: text attached
        --recurse-submodules -o|--push-option: text
      flags: >-
        --all|--branches --no-force-with-lease --no-force-if-includes -v|--verbose -q|--quiet --no-all --mirror -d|--delete
        --tags --no-tags -n|--dry-run --porcelain -f|--force --force-if-includes --no-recurse-submodules --thin --no-thin
        -u|--set-upstream --progress --no-progress --prune --no-prune --no-verify --verify --follow-tags --no-follow-tags
        --no-signed --atomic -4|--ipv4 -6|--ipv6
      means:
        +*: -f|--force
        ":*": -d|--delete
      may-mean:
        --mirror: -f|--force|-d|--delete
        --prune: -d|--delete
      altered-by: ext::*
      cases:
        - {with: -n, does: reads}
        - with: --mirror --prune
          does: publishes destroys
          says: makes the remote match this repository, deleting what only it has
        - {with: -d, does: publishes destroys, says: deletes a remote branch or tag}
        - {with: -f --force-with-lease, does: publishes destroys, says: overwrites the remote's history}
    send-pack, http-push:
      does: publishes destroys
      target: {branch: open}
      says: pushes commits, and may overwrite the remote's
      operands: remote refspec...
      options:
        --receive-pack --exec: any alters
    fetch:
      does: edits
      target: {branch: git}
      operands: remote refspec...
      options:
        --upload-pack --exec: any alters
        -j|--jobs --depth --shallow-since --shallow-exclude --deepen --submodule-prefix --recurse-submodules-default: text
        --refmap -o|--server-option --negotiation-tip --filter: text
        --recurse-submodules: text attached
      flags: >-
        -n|--no-tags -v|--verbose -q|--quiet --all --no-all --set-upstream -a|--append --atomic -f|--force -m|--multiple
        -t|--tags --prefetch -p|--prune --no-prune -P|--prune-tags --no-recurse-submodules --dry-run --porcelain
        --write-fetch-head --no-write-fetch-head -k|--keep -u|--update-head-ok --progress --no-progress --unshallow
        --refetch --update-shallow -4|--ipv4 -6|--ipv6 --negotiate-only --auto-maintenance --no-auto-maintenance --auto-gc
        --no-auto-gc --show-forced-updates --no-show-forced-updates --write-commit-graph --stdin
      means:
        +*: -f|--force
      altered-by: ext::*
      cases:
        - {with: --dry-run, does: reads}
        - {with: -f -p -u, at-least: 3, operand: "*:*", does: discards, says: may overwrite local branches}
        - {last: "*:refs/remotes/*", without: -P --refmap, does: edits}
        - {with: -f, operand: "*:*", does: discards, says: overwrites local branches with the remote's}
        - {with: -p -u, operand: "*:*", does: discards, says: may delete or overwrite local branches}
        - {with: --refmap, does: discards, says: may overwrite local branches}
        - {with: -P, does: discards, says: deletes the tags that the remote lacks}
    pull:
      like: git fetch
      options:
        -r|--rebase -j|--jobs -S|--gpg-sign --log --signoff: text attached
        --cleanup -s|--strategy -X|--strategy-option: text
      flags: >-
        -n|--no-stat --no-verify --no-progress --no-recurse-submodules --no-rebase --stat --summary --no-log --no-signoff
        --squash --no-squash --commit --no-commit --edit --no-edit --ff --no-ff --ff-only --verify --verify-signatures
        --no-verify-signatures --autostash --no-autostash --no-gpg-sign --allow-unrelated-histories --no-all --no-tags
        --no-prune --no-show-forced-updates
    clone:
      does: edits
      operands: remote write
      options:
        --reference-if-able --reference: read
        --bundle-uri: remote
        --separate-git-dir: write
        -u|--upload-pack -c|--config --template: any alters
        --revision -j|--jobs -o|--origin -b|--branch --depth --shallow-since --shallow-exclude --ref-format: text
        --server-option --filter: text
        --recurse-submodules --recursive: text attached
      flags: >-
        -v|--verbose -q|--quiet --progress --no-progress --reject-shallow -n|--no-checkout --checkout --bare --naked
        --mirror -l|--local --no-hardlinks --hardlinks -s|--shared --no-recurse-submodules --no-recursive --dissociate
        --single-branch --no-single-branch --no-tags --tags --shallow-submodules --no-shallow-submodules -4|--ipv4 -6|--ipv6
        --also-filter-submodules --remote-submodules --sparse
      altered-by: ext::*
    init:
      does: edits
      operands: write
      options:
        --separate-git-dir: write
        --template: any alters
        --shared: text attached
        -b|--initial-branch --object-format --ref-format: text
      flags: --bare -q|--quiet
    checkout:
      does: edits
      target: {branch: git}
      options:
        --pathspec-from-file: read
        -b -B --conflict --orphan: text
        --recurse-submodules -t|--track: text attached
      flags: >-
        -l --guess --no-guess --overlay --no-overlay -q|--quiet --no-recurse-submodules --progress --no-progress -m|--merge
        -d|--detach --no-track -f|--force --overwrite-ignore --ignore-other-worktrees -2|--ours -3|--theirs -p|--patch
        --ignore-skip-worktree-bits --pathspec-file-nul
      cases:
        - {with: -f, does: discards, says: discards uncommitted changes}
        - {with: -B, does: discards, says: "moves a branch, which may leave its commits behind"}
        - {with: -b --orphan -d -t, does: edits}
        - with: -p --ours --theirs --conflict --pathspec-from-file --no-overlay
          does: discards
          says: discards uncommitted changes to {operands}
        - {dashes: true, does: discards, says: "discards uncommitted changes to {operands}"}
        - {at-least: 2, does: discards, says: "discards uncommitted changes to {last}"}
        # One word is a branch or a path, and only its look tells which. A version, as in `release/1.2`, is no file's ending.
        - {first: "*0 *1 *2 *3 *4 *5 *6 *7 *8 *9 *.x", operand: "*.0* *.1* *.2* *.3* *.4* *.5* *.6* *.7* *.8* *.9*", does: edits}
        - {first: feat/* fix/* chore/* hotfix/* bugfix/* dependabot/* renovate/*, does: edits}
        - first: >-
            *.* */ /* :* src src/* lib app apps apps/* packages packages/* crates crates/* internal internal/* pkg pkg/* cmd
            cmd/* tests tests/* scripts scripts/* public vendor *Makefile *Dockerfile *Gemfile *Rakefile *Procfile
            *Jenkinsfile *justfile LICENSE README */src */src/* Sources Sources/* *testdata *__snapshots__ *fixtures dist
            examples *CODEOWNERS VERSION gradlew mvnw *Podfile
          does: discards
          says: discards uncommitted changes to {first}
    switch:
      does: edits
      target: {branch: git}
      operands: text...
      options:
        -c|--create -C|--force-create --conflict --orphan: text
        --recurse-submodules -t|--track: text attached
      flags: >-
        -f|--force|--discard-changes --guess --no-guess -q|--quiet --no-recurse-submodules --progress --no-progress
        -m|--merge -d|--detach --no-track --overwrite-ignore --ignore-other-worktrees
      cases:
        - {with: -f, does: discards, says: discards uncommitted changes}
        - {with: -C, does: discards, says: "moves a branch, which may leave its commits behind"}
    restore:
      does: discards
      says: discards uncommitted changes to {operands}
      operands: write...
      options:
        --pathspec-from-file: read
        -s|--source --conflict: text
        --recurse-submodules: text attached
      flags: >-
        -S|--staged -W|--worktree --ignore-unmerged --overlay --no-overlay -q|--quiet --no-recurse-submodules --progress
        --no-progress -m|--merge -2|--ours -3|--theirs -p|--patch --ignore-skip-worktree-bits --pathspec-file-nul
      cases:
        - {with: -S, without: -W, does: edits}
    reset:
      does: edits
      target: {branch: git-branch}
      options:
        --pathspec-from-file: read
        --recurse-submodules: text attached
      flags: >-
        -q|--quiet --no-refresh --refresh --mixed --soft --hard --merge --keep --no-recurse-submodules -p|--patch
        -N|--intent-to-add --pathspec-file-nul
      cases:
        - {with: --hard --merge, does: discards, says: discards uncommitted changes}
    clean:
      does: discards
      says: deletes untracked files
      operands: write...
      options:
        -n|--dry-run: flag, then list...
        -e|--exclude: text
      flags: -q|--quiet -f|--force -i|--interactive -d -x -X
      cases:
        - {with: -n, does: reads}
    mv:
      does: edits
      operands: moved... destination
      flags: -v|--verbose -n|--dry-run -f|--force -k --sparse
      cases:
        - {with: -f, without: -n, does: discards, says: "moves over {last}"}
    rm:
      does: edits
      operands: write...
      options:
        --pathspec-from-file: read
        -n|--dry-run: flag, then list...
      flags: -q|--quiet --cached -f|--force -r --ignore-unmatch --sparse --pathspec-file-nul
      cases:
        - {with: -n, does: reads}
        - {with: -f, without: --cached, does: discards, says: "deletes {operands}, with any uncommitted changes"}
    branch:
      does: reads
      target: {branch: git}
      operands: text...
      options:
        -t|--track --color --abbrev --column: text attached
        -u|--set-upstream-to --contains --no-contains --with --without --merged --no-merged --sort --points-at: text
        --format: text
      flags: >-
        -v|--verbose -q|--quiet --no-track --set-upstream --unset-upstream --no-color -r|--remotes --no-abbrev -a|--all
        -d|--delete -D -m|--move -M --omit-empty -c|--copy -C -l|--list --show-current --create-reflog --edit-description
        -f|--force --no-column -i|--ignore-case --recurse-submodules --no-recurse-submodules
      means:
        -D: -d|--delete|-f|--force
        -M: -m|--move|-f|--force
        -C: -c|--copy|-f|--force
      cases:
        - {with: [-d -D, -f -D], does: discards, says: "deletes the branch {operands}, merged or not"}
        - {with: -f -M -C, does: discards, says: "overwrites a branch, which may leave its commits behind"}
        - {with: -d -m -c -u --unset-upstream --set-upstream --edit-description, does: edits}
        - {with: -l -a -r --contains --no-contains --merged --no-merged --points-at --show-current, does: reads}
        - {at-least: 1, does: edits}
    tag:
      does: reads
      operands: text...
      options:
        -F|--file: read
        -n --column --color: text attached
        -m|--message --trailer --cleanup -u|--local-user --contains --no-contains --with --without --merged: text
        --no-merged --sort --points-at --format: text
      flags: >-
        -l|--list -d|--delete -v|--verify -a|--annotate -e|--edit --no-edit -s|--sign --no-sign -f|--force --create-reflog
        --no-column --omit-empty --no-color -i|--ignore-case
      cases:
        - {with: -d, does: discards, says: "deletes the tag {operands}"}
        - {with: -f, does: discards, says: "moves the tag {first}"}
        - {with: -l -n -v --contains --no-contains --merged --no-merged --points-at, does: reads}
        - {at-least: 1, does: edits}
    merge:
      does: edits
      target: {branch: git-branch}
      operands: text...
      options:
        -F|--file: read
        --log -S|--gpg-sign: text attached
        --cleanup -s|--strategy -X|--strategy-option -m|--message --into-name: text
      flags: >-
        -n --stat --no-stat --summary --no-log --squash --no-squash --commit --no-commit -e|--edit --no-edit --ff --no-ff
        --ff-only --rerere-autoupdate --no-rerere-autoupdate --verify-signatures --no-verify-signatures -v|--verbose
        -q|--quiet --abort --quit --continue --allow-unrelated-histories --progress --no-progress --no-gpg-sign --autostash
        --no-autostash --overwrite-ignore --signoff --no-signoff --no-verify --verify
    revert, cherry-pick:
      does: edits
      target: {branch: git-branch}
      operands: text...
      options:
        --cleanup -m|--mainline --strategy -X|--strategy-option --empty: text
        -S|--gpg-sign: text attached
      flags: >-
        --quit --continue --abort --skip -n|--no-commit --commit -e|--edit --no-edit -r -s|--signoff --no-signoff
        --rerere-autoupdate --no-rerere-autoupdate --no-gpg-sign --reference -x --ff --no-ff --allow-empty
        --allow-empty-message --keep-redundant-commits
    rebase:
      does: edits
      target: {branch: git}
      operands: text...
      options:
        -x|--exec: script
        --onto -C --whitespace --empty -s|--strategy -X|--strategy-option: text
        -S|--gpg-sign -r|--rebase-merges: text attached
      flags: >-
        --keep-base --no-verify --verify -q|--quiet -v|--verbose -n|--no-stat --stat --signoff --no-signoff
        --committer-date-is-author-date --reset-author-date --ignore-date --ignore-whitespace -f|--force-rebase --no-ff --ff
        --continue --skip --abort --quit --edit-todo --show-current-patch --apply -m|--merge -i|--interactive
        -p|--preserve-merges --rerere-autoupdate --no-rerere-autoupdate -k|--keep-empty --no-keep-empty --autosquash
        --no-autosquash --update-refs --no-update-refs --no-gpg-sign --autostash --no-autostash --allow-empty-message
        --no-rebase-merges --fork-point --no-fork-point --root --reschedule-failed-exec --reapply-cherry-picks
        --no-reapply-cherry-picks
      cases:
        - {with: --show-current-patch, does: reads}
    apply:
      does: edits
      operands: pathspec...
      options:
        --directory --build-fake-ancestor: write
        --unsafe-paths: flag alters
        --exclude --include -p -C --whitespace: text
      flags: >-
        --no-add --add --stat --no-stat --allow-binary-replacement --binary --numstat --summary --check --index
        -N|--intent-to-add --cached --apply -3|--3way --no-3way --ours --theirs --union -z --ignore-space-change
        --ignore-whitespace -R|--reverse --unidiff-zero --reject --allow-overlap -v|--verbose -q|--quiet --inaccurate-eof
        --recount --allow-empty
      cases:
        - {with: --check --stat --numstat --summary, without: --apply, does: reads}
        # A patch in a file can be applied again.
        - {at-least: 1, does: edits}
        - {with: -R, without: --cached, does: discards, says: takes back the changes that it is given}
    am:
      does: edits
      target: {branch: git-branch}
      operands: pathspec...
      options:
        --directory: write
        --quoted-cr --whitespace --exclude --include -C -p --patch-format --resolvemsg --empty: text
        --show-current-patch -S|--gpg-sign: text attached
      flags: >-
        -i|--interactive -n|--no-verify --verify -b|--binary -3|--3way --no-3way -q|--quiet -s|--signoff --no-signoff
        -u|--utf8 -k|--keep --keep-non-patch -m|--message-id --keep-cr --no-keep-cr -c|--scissors --no-scissors
        --ignore-space-change --ignore-whitespace --reject --continue -r|--resolved --skip --abort --quit --retry
        --allow-empty --committer-date-is-author-date --ignore-date --rerere-autoupdate --no-rerere-autoupdate --no-gpg-sign
        --rebasing
      cases:
        - {with: --show-current-patch, does: reads}
    format-patch:
      like: git log
      does: edits
      operands: any...
      options:
        -o|--output-directory --output: write
        -O --signature-file --description-file: read
        --suffix --start-number -v|--reroll-count --filename-max-length --cover-from-description --subject-prefix: text
        --add-header --to --cc --in-reply-to --signature --base --interdiff --range-diff --creation-factor: text
        --rfc --from --attach --inline --thread: text attached
      flags: >-
        -n|--numbered -N|--no-numbered -s|--signoff --no-signoff --stdout --cover-letter --no-cover-letter --numbered-files
        -k|--keep-subject --no-binary --binary --zero-commit --ignore-if-in-upstream -p|--no-stat --no-thread --no-signature
        -q|--quiet --progress --no-progress --force-in-body-from
      cases:
        - {with: --stdout, does: reads}
    bugreport, diagnose:
      does: edits
      options:
        -o|--output-directory: write
        --diagnose: text attached
        -s|--suffix --mode: text
    merge-file:
      does: edits
      operands: write read...
      options:
        -p|--stdout: flag, then read...
        --diff-algorithm --marker-size -L: text
      flags: --object-id --diff3 --zdiff3 --ours --theirs --union -q|--quiet
      cases:
        - {with: -p, does: reads}
    checkout-index:
      does: edits
      options:
        --prefix: write
        --stage: text
      flags: >-
        -a|--all --no-all --ignore-skip-worktree-bits -f|--force -q|--quiet -n|--no-create --create -u|--index -z --stdin
        --temp
      cases:
        - {with: -f, does: discards, says: overwrites files with their staged versions}
    read-tree:
      does: edits
      operands: text...
      options:
        --index-output: write
        --super-prefix --prefix --exclude-per-directory: text
        --recurse-submodules: text attached
      flags: >-
        --empty -v|--verbose -m --trivial --aggressive --reset -u -i -n|--dry-run --no-sparse-checkout --sparse-checkout
        --debug-unpack --no-recurse-submodules -q|--quiet
      cases:
        - {with: [-u, --reset], does: discards, says: discards uncommitted changes}
    update-index:
      does: edits
      operands: pathspec...
      options:
        --cacheinfo --chmod --index-version: text
      flags: >-
        -q --ignore-submodules --add --replace --remove --unmerged --refresh --really-refresh --assume-unchanged
        --no-assume-unchanged --skip-worktree --no-skip-worktree --ignore-skip-worktree-entries --info-only --force-remove
        -z --stdin --index-info --unresolve -g|--again --ignore-missing --verbose --clear-resolve-undo --show-index-version
        --split-index --untracked-cache --test-untracked-cache --force-untracked-cache --force-write-index --fsmonitor
        --fsmonitor-valid --no-fsmonitor-valid
    write-tree, mktree, mktag:
      does: edits
      options:
        --prefix: text
      flags: --missing-ok --ignore-cache-tree -z --missing --batch --strict
    commit-tree:
      does: edits
      operands: text...
      options:
        -F: read
        -p -m: text
        -S|--gpg-sign: text attached
      flags: --no-gpg-sign
    update-ref:
      does: discards
      target: {branch: git}
      says: moves or deletes {first}, which may leave its commits behind
      operands: text...
      options:
        -m: text
      flags: -d --no-deref --deref -z --stdin --create-reflog
    symbolic-ref:
      does: reads
      target: {branch: git}
      operands: text...
      options:
        -m: text
      flags: -q|--quiet -d|--delete --short --recurse
      cases:
        - {with: -d, does: discards, says: "deletes {first}"}
        - {at-least: 2, does: edits}
    replace:
      does: reads
      operands: text...
      options:
        --format: text
      flags: -l|--list -d|--delete -e|--edit -g|--graft --convert-graft-file -f|--force --raw
      cases:
        - {with: -l, does: reads}
        - {with: --convert-graft-file, does: edits}
        - {at-least: 1, does: edits}
    gc:
      does: edits
      options:
        --prune: text attached
        --max-cruft-size: text
      flags: -q|--quiet --no-prune --cruft --aggressive --auto --detach --force --keep-largest-pack
      cases:
        - {with: --prune, does: discards, says: deletes the commits that nothing refers to}
    prune:
      does: discards
      says: deletes the commits that nothing refers to
      operands: text...
      options:
        --expire: text
      flags: -n|--dry-run -v|--verbose --progress --no-progress --exclude-promisor-objects
      cases:
        - {with: -n, does: reads}
    repack:
      does: edits
      options:
        --expire-to --filter-to: write
        --cruft-expiration --max-cruft-size --unpack-unreachable --window --window-memory --depth --threads: text
        --max-pack-size --filter --keep-pack -g|--geometric: text
      flags: >-
        -a -A --cruft -d -f -F -n -q|--quiet -l|--local -b|--write-bitmap-index -i|--delta-islands -k|--keep-unreachable
        --pack-kept-objects -m|--write-midx
      cases:
        - with: [-d, -a --cruft-expiration --unpack-unreachable --filter]
          without: -k
          does: discards
          says: deletes the commits that nothing refers to
    pack-refs:
      does: edits
      options:
        --include --exclude: text
      flags: --all --no-all --prune --no-prune --auto
    prune-packed: {does: edits, flags: -n|--dry-run -q|--quiet}
    update-server-info: {does: edits, flags: -f|--force}
    commit-graph, multi-pack-index:
      subcommands:
        verify: {does: reads, flags: --shallow --progress --no-progress}
        write: {does: edits, flags: --reachable --changed-paths --append --split --bitmap --progress --no-progress}
    maintenance:
      subcommands:
        run:
          does: edits
          options:
            --schedule --task: text
          flags: --auto --detach --quiet
        start, stop, register, unregister: {does: administers, says: changes git's scheduled maintenance}
    fast-export:
      like: git log
      does: reads
      operands: any...
      options:
        --export-marks: write
        --import-marks --import-marks-if-exists: read
        --progress --signed-tags --tag-of-filtered-object --reencode --refspec --anonymize-map: text
      flags: >-
        --no-progress --fake-missing-tagger --full-tree --use-done-feature --no-data --data --anonymize
        --reference-excluded-parents --show-original-ids --mark-tags
    fast-import:
      does: discards
      says: rewrites branches from its input
      options:
        --export-marks: write
        --import-marks: read
    filter-branch:
      does: discards
      target: {branch: open}
      says: rewrites the repository's history
      grant: whole
      options:
        -d: write
        --setup --env-filter --tree-filter --index-filter --parent-filter --msg-filter --commit-filter: script
        --tag-name-filter: script
        --subdirectory-filter --original --state-branch: text
      flags: -f|--force --prune-empty --all
    filter-repo: {like: git-filter-repo, target: {branch: open}}
    send-email:
      does: publishes
      says: sends patches by mail
      grant: whole
      options:
        --to --cc --bcc --from --subject: text
        --smtp-pass: secret attached
        --sendmail-cmd --to-cmd --cc-cmd --header-cmd --smtp-server: any alters
    imap-send: {does: publishes, says: uploads patches to a mailbox}
    config:
      does: reads
      target: {branch: git}
      grant: whole
      operands: setting...
      options:
        -f|--file: path
        --blob -t|--type --default --comment --value --url: text
      flags: >-
        --global --system --local --worktree --get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool
        -l|--list --add --replace-all --unset --unset-all --rename-section --remove-section -e|--edit --all --regexp
        --append --fixed-value --bool --int --bool-or-int --bool-or-str --path --expiry-date --no-type -z|--null --name-only
        --show-origin --show-scope --show-names --includes --no-includes
      cases:
        - {with: -e --rename-section --remove-section, does: administers, says: changes git's settings}
        - {with: --get-color --get-colorbool, first: color.*, does: reads}
        - first: get
          operand: "*token* *password* *.pass *smtppass *secret* *extraheader* *extraHeader*"
          does: reveals
          says: prints a credential from git's settings
        - {first: get list, does: reads}
        - {first: edit, does: administers, says: changes git's settings}
        # These keys neither run code nor say where git connects.
        - first: >-
            user.name user.email author.name author.email committer.name committer.email color.* advice.* pull.rebase
            pull.ff merge.ff merge.conflictstyle merge.conflictStyle rebase.autostash rebase.autoStash rebase.autosquash
            rebase.autoSquash rerere.enabled fetch.prune push.autoSetupRemote init.defaultBranch core.autocrlf core.eol
            core.safecrlf core.filemode core.fileMode core.ignorecase core.ignoreCase core.quotepath core.quotePath
            core.longpaths core.whitespace core.sparseCheckout commit.gpgsign commit.gpgSign tag.gpgsign tag.gpgSign
            diff.algorithm diff.renames log.date branch.sort tag.sort branch.*.description branch.*.rebase
            blame.ignoreRevsFile gc.auto
          at-least: 2
          without: --global --system -f
          does: edits
        - {with: --unset --unset-all --add --replace-all, does: administers, says: "changes the git setting {first}"}
        # Even with `--get`, since git takes an option that follows the key as a value.
        - {at-least: 2, does: administers, says: "changes the git setting {first}"}
        - first: "*token* *password* *.pass *smtppass *secret* *extraheader* *extraHeader*"
          does: reveals
          says: prints a credential from git's settings
    credential:
      subcommands:
        fill: {does: reveals, says: prints a stored git password}
        approve, reject: {does: administers, says: changes git's stored passwords}
    credential-*:
      does: administers
      says: changes git's stored passwords
      operands: text...
      options:
        --file: path
      cases:
        - {operand: get, does: reveals, says: prints a stored git password}
    difftool, mergetool:
      like: git diff
      does: unknown
      says: opens another program on the changes
      options:
        -t|--tool: text
        -x|--extcmd: script
      flags: --tool-help -y|--no-prompt --prompt -d|--dir-diff
      cases:
        - {with: --tool-help, does: reads}
    remote:
      does: reads
      flags: -v|--verbose
      subcommands:
        add:
          does: edits
          target: {branch: git}
          operands: text remote...
          options:
            -t|--track -m|--master: text
            --mirror: text attached
          flags: -f|--fetch --tags --no-tags --no-track
          altered-by: ext::*
        set-url:
          does: administers
          says: points the remote {first} at {last}
          operands: text remote...
          flags: --push --add --delete
          altered-by: ext::*
        show: {does: reads, operands: remote..., flags: -n -v|--verbose, altered-by: ext::*}
        get-url: {does: reads, operands: text..., flags: --push --all --no-all}
        rename, remove, rm: {does: edits, operands: text..., flags: --progress --no-progress, target: {branch: git}}
        set-head: {does: edits, operands: text..., flags: -a|--auto -d|--delete}
        set-branches: {does: edits, operands: text..., flags: --add}
        update: {does: edits, operands: text..., flags: -p|--prune --no-prune}
        prune:
          does: edits
          operands: text...
          flags: -n|--dry-run
          cases:
            - {with: -n, does: reads}
    worktree:
      subcommands:
        list:
          does: reads
          options:
            --expire: text
          flags: --porcelain -v|--verbose -z
        add:
          does: edits
          target: {branch: git}
          operands: write text
          options:
            -b -B --reason: text
          flags: >-
            --relative-paths --no-guess-remote -f|--force --orphan -d|--detach --checkout --no-checkout --lock --no-lock
            -q|--quiet --track --no-track --guess-remote
          cases:
            - {with: -B, does: discards, says: "moves a branch, which may leave its commits behind"}
        move: {does: edits, operands: write..., flags: -f|--force}
        remove:
          does: edits
          operands: write...
          flags: -f|--force
          cases:
            - {with: -f, does: discards, says: "deletes the worktree {first}, with any uncommitted changes"}
        prune:
          does: edits
          options:
            --expire: text
          flags: -n|--dry-run -v|--verbose
          cases:
            - {with: -n, does: reads}
        lock, unlock, repair:
          does: edits
          options:
            --reason: text
    submodule:
      does: reads
      flags: -q|--quiet --cached
      subcommands:
        status, summary:
          does: reads
          operands: list...
          options:
            -n|--summary-limit: text
          flags: --cached --recursive --files -q|--quiet
        add:
          does: installs
          says: adds the submodule {first}
          operands: remote write
          options:
            -b|--branch --name --depth: text
            --reference: read
          flags: -f|--force -q|--quiet
          altered-by: ext::*
        set-url: {does: administers, says: "points the submodule {first} at {last}", operands: any remote, altered-by: ext::*}
        init, sync, absorbgitdirs, set-branch:
          does: edits
          options:
            -b|--branch: text
          flags: --recursive -d|--default -q|--quiet
        update, deinit:
          does: edits
          options:
            --depth -j|--jobs --filter: text
            --reference: read
          flags: >-
            -f|--force --all --init --recursive --remote -N|--no-fetch --checkout --rebase --merge --recommend-shallow
            --no-recommend-shallow --single-branch --no-single-branch --dissociate --progress -q|--quiet
          cases:
            - {with: -f, does: discards, says: discards uncommitted changes in submodules}
            - {with: --remote, does: installs, says: moves submodules to their newest commits}
        foreach: {does: reads, grant: whole, operands: script..., flags: --recursive -q|--quiet, switches: {$GIT_DIR: open}}
    bisect:
      subcommands:
        start, good, bad, new, old, skip, reset, next:
          does: edits
          switches: {git-branch: open}
          options:
            --term-new|--term-bad --term-old|--term-good: text
          flags: --no-checkout --first-parent
        replay: {does: edits, operands: read}
        log, terms, help: {does: reads, flags: --term-good --term-bad --term-old --term-new}
        visualize, view: {like: git log}
        run: {does: edits, grant: whole, operands: command}
    bundle:
      subcommands:
        create:
          does: edits
          operands: write text...
          options:
            --branches --tags --remotes --version: text attached
            --since -n|--max-count: text
          flags: --all --progress -q|--quiet
        verify, list-heads: {does: reads, operands: read text..., flags: -q|--quiet}
        unbundle: {does: edits, operands: read text..., flags: --progress}
    reflog:
      like: git log
      subcommands:
        show, list, exists, HEAD, HEAD@*, main, master, stash, */*: {like: git log}
        expire, delete, drop:
          does: discards
          says: deletes the records from which lost commits can be found
          operands: text...
          options:
            --expire --expire-unreachable: text
          flags: -n|--dry-run --rewrite --updateref --verbose --stale-fix --all --no-all --single-worktree
          cases:
            - {with: -n, does: reads}
    stash:
      does: edits
      options:
        --pathspec-from-file: read
        -m|--message: text
      flags: -k|--keep-index -S|--staged -p|--patch -q|--quiet -u|--include-untracked -a|--all --no-all --pathspec-file-nul
      subcommands:
        list, show: {like: git log, flags: -u|--include-untracked --only-untracked}
        push:
          does: edits
          operands: write...
          options:
            --pathspec-from-file: read
            -m|--message: text
          flags: >-
            --no-keep-index -k|--keep-index -S|--staged -p|--patch -q|--quiet -u|--include-untracked -a|--all --no-all
            --pathspec-file-nul
        save:
          does: edits
          operands: text...
          options:
            -m|--message: text
          flags: --no-keep-index -k|--keep-index -S|--staged -p|--patch -q|--quiet -u|--include-untracked -a|--all --no-all
        pop, apply, branch, create, store:
          does: edits
          target: {branch: git}
          operands: text...
          options:
            -m|--message: text
          flags: --index -q|--quiet
        drop: {does: discards, says: deletes a stash, operands: text..., flags: -q|--quiet}
        clear: {does: discards, says: deletes every stash}
        # A path in place of a subcommand is pushed, as in `git stash -- src/a.rs`.
        "*.*, */*": {like: git stash push, named: write}
    notes:
      does: reads
      options:
        --ref: text
      subcommands:
        list, show, get-ref: {does: reads, operands: text...}
        add, append, copy, edit, merge, remove, prune:
          does: edits
          operands: text...
          options:
            -m|--message -C|--reuse-message -c|--reedit-message -s|--strategy: text
            -F|--file: read
          flags: -f|--force --allow-empty --ignore-missing --stdin --commit --abort -n|--dry-run -q|--quiet -v|--verbose
    sparse-checkout:
      subcommands:
        list, check-rules: {does: reads, flags: -z}
        init, set, add, reapply, disable:
          does: edits
          operands: text...
          flags: --cone --no-cone --sparse-index --no-sparse-index --stdin --skip-checks
    rerere:
      does: edits
      subcommands:
        status, diff, remaining: reads
        forget, clear, gc: edits
    subtree:
      style: shares-options
      options:
        -P|--prefix: path
        -m|--message -b|--branch --onto --annotate: text
      flags: --squash --rejoin --ignore-joins -q|--quiet -d|--debug
      subcommands:
        add, pull:
          does: installs
          says: copies another repository into this one
          operands: remote text
          altered-by: ext::*
          target: {branch: git-branch}
        merge, split: {does: edits, operands: text..., target: {branch: git-branch}}
        push:
          does: publishes
          target: {branch: git}
          says: pushes a folder's commits
          operands: remote refspec
          altered-by: ext::*
          cases:
            - {operand: +*, does: publishes destroys, says: overwrites the remote's history}
    hook:
      subcommands:
        run:
          does: builds
          operands: text...
          options:
            --to-stdin: read
    daemon, instaweb: {does: administers, says: serves the repository over the network}
    svn:
      subcommands:
        log, info, blame, find-rev, show-ignore:
          does: reads
          options:
            -r|--revision --limit: text
          flags: --oneline -v|--verbose --url
        fetch, rebase: edits
        dcommit, branch, tag, set-tree, commit-diff: {does: publishes, says: commits to Subversion}
    lfs: {like: git-lfs}
    cliff: {like: git-cliff}
    absorb: {like: git-absorb}
    crypt: {like: git-crypt}
  examples:
    reads:
      - git status -sb
      - git --no-pager log --oneline -20 --graph --decorate --all
      - git -C ../lib diff --stat main...HEAD
      - git diff --cached --name-only --diff-filter=ACM
      - git log -S needle --since='2 weeks ago' --format='%h %s' -- src
      - git show HEAD~2:src/main.rs
      - git blame -L 10,20 -w src/a.rs
      - git grep -nI -A3 TODO -- '*.rs'
      - git rev-parse --abbrev-ref --symbolic-full-name '@{u}'
      - git rev-list --left-right --count main...HEAD
      - git ls-files --others --exclude-standard
      - git check-ignore -v dist
      - git merge-base --is-ancestor main HEAD
      - git describe --tags --abbrev=0
      - git for-each-ref --sort=-committerdate --count 5 refs/heads
      - git shortlog -sne
      - git branch
      - git branch -avv
      - git branch --show-current
      - git branch --list 'fix/*'
      - git branch -r --contains abc123
      - git branch --merged main
      - git tag
      - git tag -l 'v1.*' --sort=-v:refname
      - git remote -v
      - git remote get-url origin
      - git remote show origin
      - git stash list
      - git stash show -p 'stash@{0}'
      - git reflog -10
      - git reflog show main
      - git worktree list --porcelain
      - git submodule status
      - git config user.email
      - git config --global --get core.editor
      - git config --list --show-origin
      - git config get user.name
      - git clean -nd
      - git push --dry-run origin main
      - git apply --check fix.patch
      - git format-patch -1 --stdout
      - git symbolic-ref --short HEAD
      - git ls-remote --heads origin
      - git cat-file -p HEAD
      - git lfs ls-files
      - git --version
      - git rebase -h
      - git log -n5 --pretty=format:%h -p -- src
      - git diff -U0 --color=never -w HEAD~1
      - git -c color.ui=false status --porcelain=v2 -uall
      - git log --max-count=3 --no-patch --date=iso
      - git show --stat=200 --no-renames --format= HEAD
      - git branch -vv --sort=-committerdate
      - git config --get-regexp '^remote'
      - git config --get remote.origin.url
      - git config --local --list
      - git rev-parse --path-format=absolute --git-common-dir
      - git status --ignored --no-branch
      - git ls-remote --tags https://github.com/acme/lib.git 'v1*'
      - git stash list --date=local
      - git reflog --date=iso -n 5
      - git tag --points-at HEAD
      - git worktree list
      - git diff "$(git merge-base main HEAD)" --name-only
      - git log --oneline "$base..HEAD"
      - git show-ref --verify --quiet refs/heads/main
      - git notes show HEAD
      - git refs verify
      - git last-modified -r src
      - git repo info layout.bare
    edits:
      - git add -A
      - git commit -am 'Fix the parser'
      - git commit --amend --no-edit
      - git switch -c fix/parser
      - git checkout main
      - git checkout -
      - git checkout -b fix/v1.x origin/main
      - git checkout release/1.12
      - git checkout feature/login
      - git merge --no-ff --no-edit topic
      - git rebase --onto main old topic
      - git rebase --continue
      - git cherry-pick -x abc123
      - git revert --no-edit HEAD
      - git stash
      - git stash -u -m wip
      - git stash -- src/a.rs
      - git stash push -m wip -- src
      - git stash pop
      - git pull --rebase --autostash origin main
      - git fetch --all --prune
      - git fetch origin pull/12/head:review
      - git tag -a v1.0.0 -m 'First release'
      - git branch topic
      - git branch -d topic
      - git branch -m old new
      - git worktree add -b topic ../topic main
      - git worktree remove ../topic
      - git reset --soft HEAD~1
      - git reset HEAD src/a.rs
      - git restore --staged src/a.rs
      - git rm -r --cached dist
      - git rm -rf --cached dist
      - git mv a.rs b.rs
      - git apply --3way fix.patch
      - git init -b main
      - git clone --depth 1 https://github.com/acme/lib.git vendor/lib
      - git config user.name 'A Dev'
      - git remote add upstream https://github.com/acme/app.git
      - git submodule update --init --recursive
      - git bisect good
      - git diff --output=changes.patch
      - git update-index --chmod=+x run.sh
      - git gc
      - git commit -m "$(cat message.txt)"
      - git commit -S -s -F - --no-verify
      - git add -- src "$PWD/a.rs"
      - git checkout -q --detach origin/main
      - git checkout --track origin/topic
      - git checkout fix/issue-12
      - git checkout dependabot/npm_and_yarn/vite-5.4.1
      - git checkout v1.2.0
      - git switch -
      - git merge --ff-only origin/main
      - git -c core.editor=true rebase --continue
      - git fetch origin main:main
      - git stash push --include-untracked --message wip
      - git branch --set-upstream-to=origin/main
    installs: [git submodule add https://github.com/acme/lib.git lib, git submodule update --remote]
    publishes: [git push, git push -u origin HEAD, git push --tags, git subtree push --prefix dist origin pages]
    publishes destroys:
      - git push -f
      - git push --force-with-lease origin topic
      - git push origin +main
      - git push origin :topic
      - git push origin --delete topic
      - git push --mirror backup
    destroys:
      - git reset --hard origin/main
      - git checkout .
      - git checkout -- src
      - git checkout package.json
      - git checkout docs/v1.2.md
      - git checkout main src/a
      - git checkout -f main
      - git checkout --theirs yarn.lock
      - git checkout -B main origin/main
      - git switch --discard-changes main
      - git stash drop
      - git stash clear
      - git branch -D topic
      - git branch -df topic
      - git branch -f main HEAD~3
      - git tag -d v1
      - git clean -fdx
      - git fetch origin +main:main
      - git reflog expire --expire=now --all
      - git gc --prune=now
      - git update-ref -d refs/heads/topic
      - git checkout HEAD~1 -- a.rs
      - git checkout src/main
      - git checkout .github
    edits destroys: [git restore src/a.rs, git restore -SW src, git rm -f src/a.rs, git worktree remove --force ../topic]
    reveals: [git credential fill, git credential-osxkeychain get, git config --get http.extraheader, git config github.token]
    administers:
      - git config --global user.name 'A Dev'
      - git config core.hooksPath hooks
      - git config alias.x '!sh'
      - git config set core.pager user.name
      - git config --unset core.hooksPath
      - git config -e
      - git config core.fsmonitor ./x --get
      - git remote set-url origin https://example.com/a.git
      - git maintenance start
    maybe:
      - git frobnicate
      - git log --frobnicate
      - git stash frobnicate
      - git clean -n --no-dry-run
      - git restore --staged --no-staged a
