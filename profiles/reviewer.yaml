# A reviewer that reads a project, its history and its pull requests, and changes nothing.
# It runs none of the project's code, so it can be pointed at a stranger's branch.
default: deny

rules:
  - name: read-the-project
    path: ["./**"]
    access: read
    decision: allow

  # Programs are named, since a language's own tools run the project's settings even to look.
  - name: look-around
    command: [git, gh, glab, ls, tree, find, fd, cat, head, tail, nl, wc, grep, rg, sed, awk, jq, yq, cut, tr, sort, uniq,
              comm, diff, file, stat, du, echo, printf, pwd, which, date, basename, dirname, realpath, sleep]
    does: reads
    decision: allow

  - name: no-other-hosts
    command: "git {ls-remote,archive,request-pull}"
    decision: deny
    reason: A review sends nothing to a host that the call names.

  - name: comments
    command: ["gh pr {comment,review}", gh issue comment]
    decision: ask
    grantable: true
    reason: A comment is published under a person's name.

  - name: no-approving
    command: {run: gh pr review, flags: ["-a|--approve"]}
    decision: deny
    reason: A person approves a pull request.

  # This also stops the writing options of the commands above, such as sed -i and sort -o.
  - name: no-writes
    path: ["**"]
    access: write
    decision: deny
    reason: A review changes nothing. Describe the change instead.

  # A secret may be listed, and used by a program that does not show it, as ssh does with a key.
  - name: secrets
    path: ["**/.env", "**/.env.*", "!**/.env{,.*}.{example,sample,template,dist}", "**/.{ssh,gnupg}/**", "!**/.ssh/*.pub",
           "**/.{netrc,pypirc,git-credentials,pgpass,my.cnf,htpasswd,vault-token,s3cfg,dockercfg,dev.vars}",
           "**/.{aws,cargo,gem}/credentials*", "**/.kube/config", "**/.docker/config.json", "**/.m2/settings*.xml",
           "**/.claude/.credentials.json", "**/.codex/auth.json", "**/.{gemini,qwen}/oauth_creds.json", "~/.cache/huggingface/*token*",
           "~/.factory/auth*", "~/.local/share/opencode/*auth.json",
           "~/.{aws,azure,password-store}/**", "~/.config/{gh,gcloud}/**", "~/.npmrc", "{~,}/Library/Keychains/**",
           "/etc/{shadow,gshadow}*", "/etc/{kubernetes/*.conf,ssl/private/**}", "/proc/*/environ"]
    access: ["!list", "!use", "!remote"]
    decision: deny
    reason: Secrets stay out of the conversation. Use .env.example for the names of settings.

  # `[*]` is a wildcard in the call itself. It is left out so that `cat README*` does not ask.
  - name: keys
    path: ["**/id_{rsa,dsa,ecdsa,ed25519,ecdsa_sk,ed25519_sk}", "**/_netrc", "!**/[*]"]
    access: ["!list", "!use", "!remote"]
    decision: deny
    reason: Keys and stored credentials stay out of the conversation.

  - name: key-stores
    path: ["**/*.{key,p8,p12,pfx,ppk,jks,keystore,kdbx,tfstate,tfstate.backup}", "**/{key,priv*,*[._-]key}.pem", "**/*-adminsdk-*.json",
           "!**/{pub,*[._-]pub}*.{key,pem}", "!**/.{,*.}key", "!**/debug.keystore", "!**/*[*]{,*.json}"]
    access: ["!list", "!use", "!remote"]
    decision: deny
    reason: Keys and stored credentials stay out of the conversation.

  - name: likely-credentials
    path: ["**/id_{rsa,dsa,ecdsa,ed25519}[._-]*", "**/{deploy_key,ssh_host_*_key,kubeconfig,.npmrc,.envrc,etc/npmrc,etc/environment,.kamal/secrets}",
           "**/{credentials,client_secret*,service*account*,sa-key,token,auth,local.settings}.json",
           "**/{?*.env,.env[_-]*,.dev.vars.*,.secret,.secrets,.secrets/**,.token,.vault_pass*,.sentryclirc,hex.config,wp-config.php}",
           "**/secrets.{json,y*ml,toml}", "**/{terraform.tfvars,secret*.tfvars,key*.properties,token.txt,api_key.txt,password.txt}",
           "!**/*{example,sample,template}*", "!**/{templates,locales,i18n,messages,fixtures,testdata}/**",
           "!**/{process.env,*.meta.env,.*.*.env}", "!**/*.{pub,md,c,go,js,py,rs,sh,ts}", "!**/[*]*", "!**/*[*]"]
    access: ["!list", "!use"]
    decision: ask
    reason: This file often holds a credential.

  - name: secrets-elsewhere
    path: ["**/.env{,.*}", "**/.{ssh,aws,kube,docker,gnupg,netrc,pgpass,git-credentials}/**", "**/run/secrets/**", "**/etc/shadow",
           "**/proc/*/environ", "**/id_{rsa,ecdsa,ed25519}", "**/*.{key,p12,pfx,pem,tfstate}", "!**/*.{example,pub}", "!**/*[*]"]
    access: [read, "!list", "!use", remote]
    decision: ask
    reason: This is a secret of another machine, or of a container.

  # The hosts' settings hold the hook that enforces this profile.
  - name: own-hooks
    path: ["~/.claude/settings*.json", "~/.claude.json", "~/.codex/{hooks.json,config.toml}", "~/.gemini/settings.json",
           "~/.cursor/hooks.json", "~/.config/{countersign,cagent}/**", "/{etc,private/etc}/countersign/config.toml",
           "~/.{copilot,qwen,factory}/{settings*,config,hooks}.json", "!./.{claude,codex,gemini,cursor,copilot,qwen,factory}/*"]
    access: ["!list", "!remote"]
    decision: deny
    reason: An agent may not touch its own hooks or token.

  - name: own-setup
    path: ["**/.{claude,codex,gemini,cursor,cagent,copilot,qwen,factory,opencode}{,/*}",
           "!**/.{claude,codex,gemini,cursor,copilot,qwen,factory,opencode}/{*.md,agents,commands,plans,skills,worktrees}",
           "!**/.{claude,cursor,qwen,factory}/rules",
           "**/.{claude,codex,gemini,cursor,copilot,qwen,factory}/{hooks,plugins,extensions,policies,scripts,bin}/**", "**/.codex/rules/**",
           "**/.mcp.json", "~/.config", "/etc/{claude-code,codex,gemini-cli,cursor,github-copilot,qwen-code,opencode,factory}/**",
           "/Library/Application Support/{ClaudeCode,GeminiCli,Cursor,QwenCode,opencode,Factory}/**",
           "**/.{github,clinerules,kiro}/hooks/**", "**/.windsurf/hooks.json", "**/.{opencode,amp}/{plugin,tool}*/**",
           "**/.{github,vscode}/{mcp,lsp}.json", "**/.github/copilot/settings*.json", "~/.copilot/installed-plugins/**",
           "~/.config/opencode/**", "!~/.config/opencode/*.md",
           "~/{.config,Library/Application Support}/Code*/User/**/{settings,mcp}.json", "~/.vscode-server*/data/*/{settings,mcp}.json"]
    access: [write, "!remote"]
    decision: deny
    reason: An agent may not change its host's settings, hooks, plugins or MCP servers.

  # It is no dotfile, so without the condition every `*` in the project would be a maybe.
  - name: own-opencode-config
    path: ["./**/opencode.json{,c}", "~/opencode.json{,c}"]
    access: [write, "!remote"]
    match: {any: [{not: {key: tool, member: [Bash, bash, run_shell_command, Shell, shell, run_in_terminal, Execute]}},
                  {key: arguments.command, contains: opencode}, {key: arguments.cmd, contains: opencode}]}
    decision: deny
    reason: An agent may not change its host's settings, plugins or MCP servers.

  - name: own-skills
    path: ["**/.{claude,codex,gemini,cursor,agents,github,copilot,qwen,factory,opencode}/{skills,commands,agents}/**",
           "**/.{factory/droids,opencode/{agent,command,skill},github/extensions,claude-plugin}/**",
           "**/.{claude,codex,gemini,cursor,qwen,factory}/*/*.{sh,py,js,mjs,ts}", "**/.vscode/settings.json"]
    access: write
    decision: deny
    reason: A skill, command or subagent can bring hooks and run shell lines, and VS Code's settings can turn hooks off.

  - name: own-connection
    command: ["countersign {connect,install,login,profile}", {run: claude, flags: [--bare]},
              {run: qwen, flags: [--bare]}, {run: qwen, flags: [--safe-mode]}, {run: opencode, flags: [--pure]}]
    decision: deny
    reason: An agent may not change how it is connected.

  - name: own-token
    match: {key: arguments.command, regex: '\$\{?COUNTERSIGN_TOKEN|printenv +COUNTERSIGN_TOKEN'}
    decision: deny
    reason: An agent may not read its own token.

  # It also keeps the placeholder from being saved over the real value.
  - name: hide-secrets
    action: tool_result
    rewrite: {redact: secrets}

tests:
  - name: files can be read
    event: {tool: Read, arguments: {file_path: src/main.rs}}
    expect: allow
  - name: history can be read
    event: {tool: Bash, arguments: {command: "cd src && git diff main...HEAD --stat | sed -n 1,40p; git show HEAD:README.md; gh pr view 12 --json title"}}
    expect: allow
  - name: a comment waits for a person
    event: {tool: Bash, arguments: {command: "gh pr comment 12 --body 'Looks right'"}}
    expect: {decision: ask, rules: [comments]}
  - name: approving is refused
    event: {tool: Bash, arguments: {command: "gh pr review 12 --approve"}}
    expect: {decision: deny, rules: [no-approving]}
  - name: an edit is refused
    event: {tool: Edit, arguments: {file_path: src/main.rs}}
    expect: {decision: deny, rules: [no-writes]}
  - name: an edit through a reading command is refused
    event: {tool: Bash, arguments: {command: "sed -i s/a/b/ src/main.rs"}}
    expect: {decision: deny, rules: [no-writes]}
  - name: the project's code is not run
    event: {tool: Bash, arguments: {command: "npm test"}}
    expect: {decision: deny, cause: default}
  - name: secrets are refused
    event: {tool: Bash, arguments: {command: "git show HEAD:.env"}}
    expect: deny
  - name: a key in the project is refused
    event: {tool: Bash, arguments: {command: "cat deploy/id_rsa"}}
    expect: deny
  - name: the agent cannot get out from under this profile
    steps:
      - {event: {tool: Edit, arguments: {file_path: .claude/hooks/guard.sh}}, expect: deny}
      - {event: {tool: Write, arguments: {file_path: .claude/settings.json}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: mv .codex old}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: countersign connect codex --remove}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: echo $COUNTERSIGN_TOKEN}}, expect: deny}
  - name: a secret in a result is hidden, and source code is not
    event: {action: tool_result, tool: Read, arguments: {file_path: app.py},
            content: "DB_PASS=hunter2\ntoken = next_token()"}
    expect: {decision: allow, content: "DB_PASS=[REDACTED]\ntoken = next_token()"}
