# A support bot with MCP servers called helpdesk and billing. Rename them to match yours.
# It looks things up and replies freely, and refunds within limits. Amounts are in whole currency units.
# Refunds over 50 need someone in the group `finance`.
default: deny
ask_timeout: 30m

rules:
  - name: look-up
    tool: ["mcp__{helpdesk,billing}__{get,list,search}*"]
    decision: allow

  - name: answer-tickets
    tool: ["mcp__helpdesk__{reply,add_note,update_ticket,close_ticket}"]
    decision: allow

  - name: small-refund
    tool: mcp__billing__refund
    match: {all: [{key: arguments.amount, gt: 0}, {key: arguments.amount, lte: 50}]}
    decision: allow

  - name: large-refund
    tool: mcp__billing__refund
    match: {key: arguments.amount, gt: 50}
    decision: ask
    approvers: {group: finance}
    reason: Refunds over 50 need finance.

  - name: refunds-per-conversation
    tool: mcp__billing__refund
    over: {max: 3}
    decision: deny
    reason: Three refunds is the most for one conversation. Hand the ticket to a person.

  - name: daily-refund-budget
    tool: mcp__billing__refund
    over: {sum: arguments.amount, max: 1000, per: day}
    decision: deny
    reason: This would go over today's budget of 1,000. Hand the ticket to a person.

  - name: account-changes
    tool: ["mcp__billing__{cancel,update}*"]
    decision: ask
    reason: A person confirms changes to an account.

  - name: hide-cards-from-the-model
    action: tool_result
    rewrite: {redact: [cards, secrets]}

  - name: hide-cards-from-replies
    tool: mcp__helpdesk__reply
    rewrite: {redact: [cards, secrets]}

  # The default already denies files and commands. These rules hold even if you loosen it.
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

tests:
  - name: it looks up a customer
    event: {tool: mcp__billing__get_customer, arguments: {id: 7}}
    expect: allow
  - name: a card number never reaches a customer
    event: {tool: mcp__helpdesk__reply, arguments: {text: We refunded 4242 4242 4242 4242}}
    expect: {decision: allow, arguments: {text: "We refunded [REDACTED]"}}
  - name: a card number never reaches the model
    event: {action: tool_result, tool: mcp__billing__get_customer, content: "card 4242 4242 4242 4242"}
    expect: {decision: allow, content: "card [REDACTED]"}
  - name: a large refund waits for finance
    event: {tool: mcp__billing__refund, arguments: {amount: 200}}
    expect: {decision: ask, rules: [large-refund]}
  - name: a refund past the budget is refused
    event: {tool: mcp__billing__refund, arguments: {amount: 1500}}
    expect: {decision: deny, rules: [daily-refund-budget]}
  - name: a negative refund is refused
    event: {tool: mcp__billing__refund, arguments: {amount: -20}}
    expect: deny
  - name: the fourth refund of a conversation is refused
    steps:
      - {event: {tool: mcp__billing__refund, arguments: {amount: 20}}, expect: allow}
      - {event: {tool: mcp__billing__refund, arguments: {amount: 20}}, expect: allow}
      - {event: {tool: mcp__billing__refund, arguments: {amount: 20}}, expect: allow}
      - {event: {tool: mcp__billing__refund, arguments: {amount: 20}}, expect: deny}
  - name: a cancellation waits for a person
    event: {tool: mcp__billing__cancel_subscription, arguments: {id: 7}}
    expect: ask
  - name: the agent cannot get out from under this profile
    steps:
      - {event: {tool: Edit, arguments: {file_path: .claude/hooks/guard.sh}}, expect: deny}
      - {event: {tool: Write, arguments: {file_path: .claude/settings.json}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: mv .codex old}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: countersign connect codex --remove}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: echo $COUNTERSIGN_TOKEN}}, expect: deny}
