permissions:
  allow: ["read_*", "shell:cmd=ls*"]
  ask: ["shell:cmd=git *"]
  deny: ["shell:cmd=sudo*:cwd=/", "write_file:path=/etc/*"]
