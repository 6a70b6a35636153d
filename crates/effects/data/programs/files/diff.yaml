diff, gdiff, colordiff:
  walks: diff
  does: reads
  operands: read...
  help-options: -v
  options:
    -x|--exclude -I|--ignore-matching-lines -L|--label -U -C -W|--width -F|--show-function-line -S|--starting-file: text
    -D|--ifdef --tabsize --horizon-lines --palette --line-format --old-line-format --new-line-format: text
    --unchanged-line-format --old-group-format --new-group-format --changed-group-format --unchanged-group-format: text
    -A|--algorithm: text
    --unified --context --color: text attached
    -X|--exclude-from --from-file --to-file: read
  flags: >-
    -u -c --normal -q|--brief -s|--report-identical-files -e|--ed -n|--rcs -y|--side-by-side --left-column
    --suppress-common-lines -p|--show-c-function -t|--expand-tabs -T|--initial-tab --suppress-blank-empty -l|--paginate
    -r|--recursive --no-dereference -N|--new-file --unidirectional-new-file --ignore-file-name-case
    --no-ignore-file-name-case -i|--ignore-case -E|--ignore-tab-expansion -Z|--ignore-trailing-space
    -b|--ignore-space-change -w|--ignore-all-space -B|--ignore-blank-lines -a|--text --strip-trailing-cr -d|--minimal
    --speed-large-files
  examples:
    reads:
      - diff -u a b
      - diff -rq --exclude=.git a b
      - diff -y --suppress-common-lines a b
      - diff <(sort a) <(sort b)
      - diff -Naur a b

cmp, gcmp:
  does: reads
  operands: read read text...
  help-options: -v
  options:
    -i|--ignore-initial -n|--bytes: text
  flags: -h -x -z -b|--print-bytes -l|--verbose -s|--quiet|--silent
  examples:
    reads: [cmp -s a b]

diff3:
  does: reads
  operands: read...
  help-options: -v
  options:
    --diff-program: any alters
    -L|--label: text
  flags: >-
    -A|--show-all -e|--ed -E|--show-overlap -3|--easy-only -x|--overlap-only -X -i -m|--merge -a|--text --strip-trailing-cr
    -T|--initial-tab
  examples:
    reads: [diff3 -m mine base theirs]

sdiff:
  does: reads
  operands: read...
  help-options: -v
  options:
    --diff-program: any alters
    -o|--output: write alters
    -I|--ignore-matching-lines -w|--width --tabsize: text
  flags: >-
    -i|--ignore-case -E|--ignore-tab-expansion -Z|--ignore-trailing-space -b|--ignore-space-change -W|--ignore-all-space
    -B|--ignore-blank-lines --strip-trailing-cr -a|--text -l|--left-column -s|--suppress-common-lines -t|--expand-tabs
    -d|--minimal -H|--speed-large-files
  examples:
    reads: [sdiff -s -w 160 a b]

zdiff, zcmp, bzdiff, xzdiff:
  like: diff
  examples:
    reads: [zdiff -u a.gz b.gz]

diffstat:
  does: reads
  operands: read...
  options:
    -p -w -f -n -N -r: text
    -o: write
  flags: -b -c -C -k -l -m -q -R -s -t -u -v
  examples:
    reads: [diffstat -p1 a.patch]

difft:
  does: reads
  operands: read...
  options:
    --display --color --context --width --tab-width --background --syntax-highlight --override --strip-cr: text
  flags: --exit-code --check-only --ignore-comments --skip-unchanged --sort-paths --list-languages
  examples:
    reads: [difft --display inline a.rs b.rs]

delta:
  does: reads
  operands: read...
  options:
    --pager -@|--diff-args: any alters
    --config: use alters
    --paging --syntax-theme --features -w|--width --tabs --true-color --default-language --max-line-length --file-style: text
    --hunk-header-style --minus-style --plus-style: text
  flags: >-
    -s|--side-by-side -n|--line-numbers --color-only --dark --light --diff-highlight --diff-so-fancy --hyperlinks
    --keep-plus-minus-markers --navigate --no-gitconfig --raw --relative-paths --list-languages --list-syntax-themes
    --show-config
  examples:
    reads: [delta -s a.rs b.rs, git diff | delta --paging=never]
