find, gfind, bfs:
  walks: find
  does: reads
  operands: list...
  feeds: found
  style: whole-options exact-options
  help-options: -help -version
  options:
    -name -iname -path -ipath -wholename -iwholename -lname -ilname -regex -iregex: name
    -regextype -type -xtype -maxdepth -mindepth -size -perm -user -group -uid -gid -links -inum -fstype -printf -mtime: text
    -atime -ctime -Btime -mmin -amin -cmin -Bmin -used -newermt -newerat -newerct -newerBt -context -flags -D -xattrname: text
    -newer -anewer -cnewer -mnewer -Bnewer -samefile -newermm -neweraa -newercc -newerma -newermc -neweram -newercm -f: list
    -depth: text number
    -files0-from: read alters
    -fprint -fprint0 -fls: write
    -fprintf: write text
    -delete: flag edits
    -exec -execdir -ok -okdir: exec
  flags: >-
    -H -L -P -E -X -d -s -x -O0 -O1 -O2 -O3 -a|-and -o|-or -not -print -print0 -ls -prune -quit -empty -true -false
    -readable -writable -executable -nouser -nogroup -follow -daystart -mount -xdev -noleaf -warn -nowarn
    -ignore_readdir_race -noignore_readdir_race -acl -xattr -sparse
  cases:
    - {with: -delete, does: discards, says: deletes the files that it finds}
  examples:
    reads:
      - find . -name '*.rs' -not -path './target/*'
      - find src -type f \( -name '*.ts' -o -name '*.tsx' \) -print0
      - find . -maxdepth 2 -mtime -1 -size +1M
      - find . -name '*.md' -exec wc -l {} +
      - find . -path ./node_modules -prune -o -type d -print
      - find -E . -regex '.*\.(c|h)'
    edits: [find /tmp/build -name '*.o' -delete, find . -fprint files.txt]
    destroys: [find . -name '*.log' -delete, "find . -type d -name old -exec rm -rf {} +"]
    maybe: [find . -frobnicate]
