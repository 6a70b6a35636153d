# An agent in CI, with nobody to ask. It builds, tests, commits, and pushes branches named agent/*.
# Whatever no rule allows, or cannot be told from the call, is denied at once.
default: deny
interactive: false
strict_paths: true    # `cat $FILE` could be any file, so it is denied

rules:
  # `builds` runs the project's own code, which the agent can edit. Give the job no secret that it does not need.
  - {name: routine, does: [reads, edits, builds], decision: allow}

  # A command's paths outside the project, and its hosts, are judged on their own.
  - {name: project-files, path: "./**", decision: allow}

  # The checkout is the job's own, so nobody's work is lost.
  - {name: clean-up, command: [rm, find, "git {rm,restore,switch,checkout}"], does: [edits, destroys], decision: allow}

  - name: own-branches
    command:
      - {run: git push origin agent/*, exact: true}
      - {run: git push -u origin agent/*, exact: true}
      - {run: "!git push", args: ["*:*"]}    # agent/a:main would push to main
    decision: allow

  - name: pull-requests
    command: "gh pr {create,comment}"
    decision: allow

  - name: pipeline
    path: ["./.github/{workflows,actions}/**", "./.github", "./.gitlab-ci.yml", "./.circleci/**", "**/.git/**"]
    access: write
    decision: deny
    reason: A person changes the pipeline and git's own files.

  - name: runaway
    over: {max: 2000}
    decision: deny
    reason: This run has made 2,000 calls. Stop and report.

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
  - name: it builds and commits
    event: {tool: Bash, arguments: {command: "mkdir -p out && npm ci && npm test | tail -5 && git commit -am 'Fix the test'"}}
    expect: allow
  - name: project files can be edited
    event: {tool: Edit, arguments: {file_path: src/main.rs}}
    expect: allow
  - name: it pushes its own branch
    event: {tool: Bash, arguments: {command: "git push -u origin agent/fix-test && gh pr create --fill"}}
    expect: allow
  - name: it cannot push to main
    event: {tool: Bash, arguments: {command: "git push origin agent/fix-test:main"}}
    expect: deny
  - name: a computed path is refused
    event: {tool: Bash, arguments: {command: "cat $FILE"}}
    expect: deny
  - name: the network is refused
    event: {tool: Bash, arguments: {command: "curl https://example.com"}}
    expect: deny
  - name: the pipeline cannot be changed
    event: {tool: Write, arguments: {file_path: .github/workflows/ci.yml}}
    expect: {decision: deny, rules: [pipeline]}
  - name: secrets are refused
    event: {tool: Bash, arguments: {command: "cat .env"}}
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
  - name: the placeholder is not saved
    event: {tool: Write, arguments: {file_path: app.py, content: "DB_PASS=[REDACTED]"}}
    expect: {decision: deny, reason: stands for a value}
