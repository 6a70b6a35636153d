# A link is a second name by which its source can be written.
cp, gcp:
  walks: cp
  does: edits
  operands: read... destination
  options:
    -l|--link -s|--symbolic-link: flag edits
    -t|--target-directory: destination, then read...
    -S|--suffix: backup+any
    --sparse --no-preserve: text
    --preserve --backup --update --context --reflink: text attached
  flags: >-
    -r|-R|--recursive -f|--force --parents -c -N -X --debug --keep-directory-symlink -a|--archive --attributes-only -b
    --copy-contents -d -i|--interactive -H -L|--dereference -n|--no-clobber -P|--no-dereference -p --remove-destination
    --strip-trailing-slashes -T|--no-target-directory -v|--verbose -x|--one-file-system -Z -u
  examples:
    edits: [cp a.txt b.txt, cp -R src/. /tmp/copy, cp -av a b, cp -p -t out a b]
    maybe: [cp --frobnicate a b]

ditto:
  walks: all
  does: edits
  operands: read... destination
  options:
    --arch --zlibCompressionLevel: text
    --bom: read
  flags: >-
    -c -x -k -z -j -v -V -X --keepParent --rsrc --norsrc --extattr --noextattr --qtn --noqtn --acl --noacl --sequesterRsrc
    --nocache
  examples:
    edits: [ditto -c -k --keepParent build/App.app App.zip]
