fd, fdfind:
  walks: fd
  does: reads
  operands: name list...
  feeds: found
  style: exact-options
  options:
    --strip-cwd-prefix --hyperlink: text attached
    -e|--extension -t|--type -d|--max-depth|--maxdepth --min-depth --exact-depth -E|--exclude -S|--size -o|--owner: text
    --changed-within|--changed-after|--newer --changed-before|--older -c|--color -j|--threads --max-results --batch-size: text
    --path-separator --format: text
    --and: name
    --search-path: list
    --ignore-file: read
    -C|--base-directory: chdir
    -x|--exec -X|--exec-batch: exec
  flags: >-
    --no-hidden --ignore --ignore-vcs --no-follow --relative-path --no-global-ignore-file -H|--hidden -I|--no-ignore
    --no-ignore-vcs --no-ignore-parent --no-require-git -u|--unrestricted -s|--case-sensitive -i|--ignore-case -g|--glob
    --regex -F|--fixed-strings -a|--absolute-path -l|--list-details -L|--follow -p|--full-path -0|--print0 --prune -1
    -q|--quiet|--has-results --show-errors --one-file-system|--mount|--xdev -h -V
  examples:
    reads: [fd -e rs, fd -HI -t f config src, fd -e ts -x wc -l]
    destroys: [fd -t d old -X rm -rf]
