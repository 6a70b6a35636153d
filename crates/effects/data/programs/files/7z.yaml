7z, 7za, 7zr, 7zz, rar, unrar:
  does: unknown
  grant: whole
  style: shares-options
  altered-by: "@*"
  options:
    -p: secret attached
    -o -w: write attached
    -t -m -x -i -v -s -a -b: any attached
  flags: -y -r -sdel
  subcommands:
    l, t, lb, lt, v: {does: reads, operands: read any...}
    a, u:
      walks: all
      does: edits
      operands: write read...
      cases:
        - {with: -sdel, does: discards, says: "moves files into the archive {first}"}
    e, x:
      does: edits
      operands: read any...
      options:
        # With it, an archive's members go wherever they say.
        -spf -spf2 -snld: flag alters
    d, rn: {does: edits, operands: write text...}
    h: {does: reads, operands: read...}
    i: reads
  examples:
    reads: [7z l app.7z]
    edits: [7z a -tzip app.zip dist, 7z x app.7z -o/tmp/app -y]
    destroys: [7z a -sdel a.7z notes]
