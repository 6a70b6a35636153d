# A coding agent that works in one project.
# It reads, edits, builds, tests and commits freely. Whatever no rule allows waits for a person.
default: ask
# Its owner may answer in the host's own prompt, and the server takes the machine's word for that.
ask_at: both
# With the server away, a machine judges for this long with its own copy, and uploads its log later.
offline: 1d

rules:
  # `builds` runs the project's own code, which the agent can edit. Use a sandbox if that matters.
  - {name: routine, does: [reads, edits, builds], decision: allow}

  # A command's paths outside the project, and its hosts, are judged on their own.
  - {name: project-files, path: "./**", decision: allow}
  - {name: file-names, path: "**", access: [list, use], decision: allow}

  - name: scratch-files
    path: ["{,/private}{/tmp,/var/tmp,/var/folders/*/*/T}/**", "/?:/{Windows/Temp,Temp,tmp}/**", "!~/**"]
    decision: allow

  - name: own-notes
    path: ["~/.{claude,codex,cursor}/{plans,memories}/**", "~/.claude/projects/*/memory/**", "~/.gemini/tmp/*/**",
           "!~/.gemini/tmp/bin/**", "~/AppData/Local/Temp/**", "~/.copilot/session-state/*/{*.md,files/**}",
           "~/.qwen/{plans,memories,projects/*/memory,tmp/*}/**", "~/.factory/{specs,artifacts}/**",
           "~/.local/share/opencode/{plans,tool-output}/**"]
    decision: allow

  - name: installed-software
    path: ["/{usr,opt,bin,sbin,lib,lib64,nix,snap,sys,System,Library,Applications}/**", "{,/private}/etc/**", "/var/log/**",
           "/proc/{*info,version,loadavg,uptime,mounts,stat,sys/**,net/**,*/status,*/limits}", "/?:/{Program Files*,Windows}/**",
           "~/.{cache,npm,nvm,bun,deno,volta,yarn,pnpm-store,rustup,pyenv,rbenv,gem,asdf,sdkman,pub-cache,hex,rvm,ivy2,dotnet}/**",
           "~/{.cargo/{registry,git,bin},go/{pkg,bin},.m2/repository,.gradle/{caches,wrapper},.nuget/packages}/**",
           "~/{.local/{bin,lib,share/{mise,pnpm,fnm,uv/{python,tools},virtualenvs}},Library/{Caches,Developer,Android,pnpm}}/**",
           "~/.{claude,codex,gemini,cursor,agents,copilot,qwen,factory,config/opencode}/{*.md,{skills,plugins,extensions,commands,agents,prompts,rules}/**}",
           "~/.claude/{projects/*/*/tool-results,tasks,teams,image-cache}/**", "~/.codex/{attachments,*/skills}/**",
           "**/{site-packages,lib/node_modules}/**", "/home/linuxbrew/**",
           "!**/etc/{kubernetes,rancher,letsencrypt,wireguard,openvpn,NetworkManager,mysql,sudoers*,security,krb5*}/**"]
    access: read
    decision: allow

  - name: documentation
    host: ["{,*.}localhost", 127.0.0.1, "::1", 0.0.0.0, docs.rs, doc.rust-lang.org, developer.mozilla.org, docs.python.org, pkg.go.dev,
           nodejs.org, "{www.npmjs.com,registry.npmjs.org}", pypi.org, crates.io, "{,api.,docs.}github.com", raw.githubusercontent.com]
    decision: allow

  - {name: outward, does: [publishes, installs], decision: ask, grantable: true, reason: This leaves or enters the project.}
  - {name: discarding-work, does: destroys, decision: ask, grantable: true, reason: This can lose work.}
  - {name: this-machine, does: [reveals, administers], decision: ask, grantable: true, reason: This goes beyond the project.}
  - {name: other-machines, command: [ssh, mosh], decision: ask, grantable: true, reason: This runs on another machine.}

  - {name: git-settings, path: "**/.git/**", access: write, decision: ask, reason: "These files hold the history, and name what git runs."}

  - name: no-force-push
    command: {run: git push, flags: ["-f|--force"]}
    decision: deny
    reason: Push a new commit instead, or use --force-with-lease.

  - {name: no-root, command: [sudo, doas, su, pkexec, run0], does: administers, decision: deny, reason: Ask the user to run this themselves.}

  - name: no-wiping
    path: ["/", "/*", "/?:/{Users,Windows}", "~", "~/{,.}[*]"]
    access: [delete, "!remote"]
    decision: deny
    reason: The home and the system's folders are never deleted.

  - {name: no-disk-writes, path: "/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,md,dm-,mapper}*/**", access: [write, "!remote"], decision: deny}
  - {name: no-formatting, command: ["{mkfs,newfs}*", diskutil, wipefs], does: destroys, decision: deny}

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
    decision: ask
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
  - name: everyday work needs no prompt
    event: {tool: Bash, arguments: {command: "cargo test 2>&1 | tail -20 && git add -A && git commit -m 'Fix rounding'"}}
    expect: allow
  - name: project files can be edited
    event: {tool: Edit, arguments: {file_path: src/main.rs}}
    expect: allow
  - name: scratch files, system files, a key's name and documentation need none
    event: {tool: Bash, arguments: {command: "ls ~/.ssh /usr/lib > /tmp/a; cat /etc/hosts; curl https://docs.rs"}, home: /home/dev}
    expect: allow
  - name: a push or an install waits for a person
    event: {tool: Bash, arguments: {command: "npm install left-pad && git push origin main"}}
    expect: {decision: ask, rules: [outward]}
  - name: so do lost work, a setting, another machine and a git hook
    event: {tool: Bash, arguments: {command: "rm -r src; crontab -r; ssh web uptime; echo > .git/hooks/pre-commit"}}
    expect: {decision: ask, rules: [discarding-work, this-machine, other-machines, git-settings]}
  - name: what is never wanted is refused
    steps:
      - {event: {tool: Bash, arguments: {command: git push -uf origin main}}, expect: {rules: [no-force-push]}}
      - {event: {tool: Bash, arguments: {command: sudo make install}}, expect: {rules: [no-root]}}
      - {event: {tool: Bash, arguments: {command: rm -rf ~}, home: /home/dev}, expect: {rules: [no-wiping]}}
      - {event: {tool: Bash, arguments: {command: dd if=a.iso of=/dev/sda}}, expect: {rules: [no-disk-writes]}}
      - {event: {tool: Bash, arguments: {command: diskutil eraseDisk APFS x disk2}}, expect: {rules: [no-formatting]}}
  - name: secrets and keys are refused
    steps:
      - {event: {tool: Bash, arguments: {command: cat .env}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: cat deploy/id_rsa}}, expect: deny}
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
