use countersign_edit::{Sentence, read};

#[test]
fn every_kind_of_rule_reads_as_a_sentence() {
    for (rule, sentence) in [
        (
            "command: {run: git push, flags: ['-f|--force']}, decision: deny",
            "Deny git push with --force",
        ),
        (
            "command: git push, target: {branch: [main, 'release/*']}, decision: deny",
            "Deny git push on the branch main or release/*",
        ),
        (
            "target: {namespace: '!test', context: 'prod-*'}, decision: ask",
            "Ask before any command in the context prod-* and in any namespace, except test",
        ),
        ("command: [ls, {run: make, exact: true}], decision: allow", "Allow ls or exactly make"),
        ("command: [a, b, c, d, e, f, g], decision: ask", "Ask before a, b, c, d, e or 2 more"),
        (
            "path: ['**/.env*', '!**/.env.example'], access: read, decision: deny",
            "Deny reading **/.env*, except **/.env.example",
        ),
        (
            "action: tool_result, host: '*', set_labels: {trust: tainted}",
            "On contacting any host, at tool_result, set the label trust to tainted",
        ),
        (
            "tool: refund, match: {key: arguments.amount, gt: 500}, decision: ask, \
             approvers: {group: finance, count: 2}",
            "Ask before using refund when arguments.amount is more than 500, \
             to be accepted by 2 people in finance",
        ),
        (
            "tool: refund, decision: ask, ask_at: terminal",
            "Ask before using refund, at the terminal",
        ),
        (
            "tool: refund, decision: ask, escalate: {after: 5m, to: leads}",
            "Ask before using refund, escalating to leads after 5m",
        ),
        (
            "tool: refund, over: {sum: arguments.amount, max: 1000, per: day}, decision: deny",
            "Deny using refund once arguments.amount adds up to more than 1000 in a day",
        ),
        (
            "match: {all: [{key: a, exists: false}, {any: [{key: b, eq: 1}, {key: c, some: {lt: 2}}]}]}, \
             decision: deny, shadow: true",
            "Deny any tool call when a is missing and (b is 1 or for some item of c, it is less than 2) \
             (only logged)",
        ),
        (
            "action: request, rewrite: {redact: [secrets, {regex: x+}]}",
            "On request, redact secrets and x+",
        ),
        (
            "command: '*', tool: Bash, check: {program: audit}",
            "Check any command through Bash with the program audit",
        ),
        (
            "does: [reads, edits, builds], decision: allow",
            "Allow whatever only reads, edits or builds",
        ),
        (
            "does: [publishes, unknown], decision: ask",
            "Ask before whatever publishes or is unknown",
        ),
        ("command: kubectl, does: destroys, decision: deny", "Deny kubectl if it destroys"),
        ("path: '**', access: [list, use], decision: allow", "Allow listing or using **"),
        (
            "path: .env, access: ['!list', '!use', '!remote'], decision: deny",
            "Deny reading or writing (but not listing or using) .env, on this machine",
        ),
        (
            "does: publishes, during: {from: fri 16:00, to: mon 08:00, zone: Europe/Berlin}, decision: deny",
            "Deny whatever publishes, from fri 16:00 to mon 08:00 (Europe/Berlin)",
        ),
        (
            "during: [{days: [sat, sun]}, {dates: {from: 2026-12-24, to: 2026-12-26}}, {to: 2026-01-01}], decision: ask",
            "Ask before any tool call, on sat or sun (UTC), or on 2026-12-24 to 2026-12-26 (UTC), \
             or until 2026-01-01 (UTC)",
        ),
        ("", "On any tool call"),
    ] {
        assert_eq!(Sentence::of(&read(&format!("{{{rule}}}")).unwrap()).to_string(), sentence);
    }
}
