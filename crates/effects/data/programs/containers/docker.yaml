docker:
  does: reads
  style: exact-options shares-options
  help-options: -h -v
  options:
    -H|--host --url: url
    --tlscacert --tlscert --tlskey --identity: use
    --config --runtime --hooks-dir --conmon: any alters
    -c|--context -l|--log-level --connection --namespace: text
  flags: -D|--debug --tls --tlsverify --remote
  subcommands:
    help, completion, diff, port, wait: {does: reads, operands: text...}
    version, info: &version {does: reads, operands: text..., options: {-f|--format: text}}
    search: {does: reads, operands: text..., options: {-f|--filter --format --limit: text}, flags: --no-trunc}
    images:
      does: reads
      operands: text...
      options: {-f|--filter --format: text}
      flags: -a|--all --digests --no-trunc -q|--quiet --tree
    history: {does: reads, operands: text..., options: {--format --platform: text}, flags: -H|--human --no-trunc -q|--quiet}
    logs:
      does: reads
      operands: text...
      options: {--since -n|--tail --until: text}
      flags: --details -f|--follow -t|--timestamps
    stats: {does: reads, operands: text..., options: {--format: text}, flags: -a|--all --no-stream --no-trunc}
    events: &events {does: reads, operands: text..., options: {-f|--filter --format --since --until: text}}
    ps:
      does: reads
      operands: text...
      options: {--sort -f|--filter --format -n|--last: text}
      flags: -p|--pod --external --ns --sync -a|--all -l|--latest --no-trunc -q|--quiet -s|--size
    # The words after the container are options for ps, which can show a process's environment.
    top:
      does: reads
      operands: text...
      flags: -e -f -A
      cases:
        - {at-least: 2, operand: e *xe *xew* eww* *ww, does: reveals}
    inspect:
      does: reads
      operands: text...
      options: {-f|--format --type --platform --mode: text}
      flags: -s|--size -v|--verbose --pretty -l|--latest
      cases:
        - {with: "--format=*env*|*.config}*", does: reveals, says: "prints the environment of {operands}"}
    login:
      does: administers
      says: logs in to the registry {first}
      operands: url
      options: {-p|--password: secret, -u|--username: text}
      flags: --password-stdin
    logout: {does: administers, says: logs out of a registry}
    exec:
      does: reads
      remote: container
      grant: operand
      operands: text command
      options: {-e|--env: env, --env-file: use, --index --preserve-fds --detach-keys -u|--user -w|--workdir: text}
      flags: -T|--no-tty --no-TTY -d|--detach -i|--interactive --privileged -t|--tty
      cases:
        - {with: --privileged, does: administers, says: runs a command with power over this machine}
        - with: --host --context --connection --url --remote
          does: unknown
          says: runs a command in a container of another machine
    run:
      does: installs
      says: runs the image {first}
      kind: launcher
      remote: container
      grant: operand
      operands: text command
      options:
        -v|--volume --mount --device: any
        --env-file --env-from-file: use
        --label-file: read
        --cidfile: write
        --entrypoint --health-cmd: any alters
        --net --pod --add-host --annotation -a|--attach --blkio-weight --blkio-weight-device --cap-add: text
        --cap-drop --cgroup-parent --cgroupns --cpu-count --cpu-percent --cpu-period --cpu-quota: text
        --cpu-rt-period --cpu-rt-runtime -c|--cpu-shares --cpus --cpuset-cpus --cpuset-mems --detach-keys: text
        --device-cgroup-rule --device-read-bps --device-read-iops --device-write-bps --device-write-iops: text
        --dns --dns-option --dns-search --domainname -e|--env --expose --gpus --group-add --health-interval: text
        --health-retries --health-start-interval --health-start-period --health-timeout -h|--hostname: text
        --io-maxbandwidth --io-maxiops --ip --ip6 --ipc --isolation --kernel-memory -l|--label --link: text
        --link-local-ip --log-driver --log-opt --mac-address -m|--memory --memory-reservation --memory-swap: text
        --memory-swappiness --name --network --network-alias --oom-score-adj --pid --pids-limit --platform: text
        -p|--publish --pull --restart --security-opt --shm-size --stop-signal --stop-timeout: text
        --storage-opt --sysctl --tmpfs --ulimit -u|--user --userns --uts --volume-driver --volumes-from: text
        -w|--workdir: text
      flags: >-
        -d|--detach --disable-content-trust --init -i|--interactive --no-healthcheck --oom-kill-disable --privileged
        -P|--publish-all -q|--quiet --read-only --rm --sig-proxy -t|--tty --use-api-socket
      cases:
        - with: >-
            --privileged --use-api-socket --cap-add --device --pid=host --userns=host --security-opt=*unconfined*|*disable*
            --volume=*.sock*|/:* --mount=*.sock*
          does: installs administers
          says: runs the image {first} with power over this machine
    create: {like: docker run, says: "makes a container of the image {first}"}
    build:
      does: builds
      operands: source
      options:
        -f|--file: read
        --iidfile --metadata-file: write
        --secret --ssh --build-context --cache-from --cache-to: any
        --build-arg: setting
        --provenance --sbom: text attached
        --progress --builder --allow --annotation --attest --call --no-cache-filter --add-host: text
        --cgroup-parent --cpu-period --cpu-quota -c|--cpu-shares --cpuset-cpus --cpuset-mems --isolation: text
        --label -m|--memory --memory-swap --network --platform --security-opt --shm-size -t|--tag --target: text
        --ulimit: text
        -o|--output: write+marked
        -v|--volume --device: any
        --ignorefile: read
        --logfile: write
        --cap-add: text
        --runtime --hooks-dir: any alters
      flags: --push --load --check --compress --disable-content-trust --force-rm --no-cache --pull -q|--quiet --rm --squash
      after: {"*dest=": write}
      cases:
        - with: --build-context=*=/*|*=~*|*=../*|*=http*|*=git*
          does: builds unknown
          says: builds an image with files from outside the project
        - with: --push --output=*registry*|*push* --cache-to=*registry*|*s3*|*gha*|*azblob*|*ref=* --tag=docker://*
          does: builds publishes
          says: builds an image and pushes it
        - {with: --host --context --connection --url --remote, does: builds publishes, says: builds an image on another machine}
        - {with: --allow --cap-add --device --volume, does: builds administers, says: builds an image with power over this machine}
        - {operand: "*://* git@* github.com/*", does: installs, says: "builds {first}, which it downloads"}
    pull:
      does: installs
      says: downloads the image {first}
      operands: text
      options: {--platform: text}
      flags: -a|--all-tags --disable-content-trust -q|--quiet
    push:
      does: publishes
      says: pushes the image {first}
      operands: text
      options: {--platform: text}
      flags: -a|--all-tags --disable-content-trust -q|--quiet
    tag: {does: builds, operands: text...}
    commit:
      does: administers
      says: makes an image of the container {first}
      options: {-a|--author -c|--change -m|--message: text}
      flags: -p|--pause
    import: {does: installs, operands: source text, options: {-c|--change -m|--message --platform: text}}
    load: {does: installs, says: loads images, options: {-i|--input: read, --platform: text}, flags: -q|--quiet}
    save, export: {does: reads, operands: text..., options: {-o|--output: write, --platform: text}}
    cp:
      walks: all
      does: administers
      says: copies files to or from a container
      operands: source... target
      options: {-c|--container --retries --index: text}
      flags: --all -a|--archive -L|--follow-link -q|--quiet
    start:
      does: administers
      operands: text...
      options: {--checkpoint --checkpoint-dir --detach-keys: text}
      flags: -a|--attach -i|--interactive
    restart: {does: administers, operands: text..., options: {-s|--signal -t|--timeout: text}}
    stop: {does: administers, says: "stops {operands}", operands: text..., options: {-s|--signal -t|--timeout: text}}
    kill: {does: administers, says: "stops {operands}", operands: text..., options: {-s|--signal: text}}
    pause, unpause, rename: {does: administers, operands: text...}
    update:
      does: administers
      operands: text...
      options:
        --blkio-weight --cpu-period --cpu-quota --cpu-rt-period --cpu-rt-runtime -c|--cpu-shares --cpus: text
        --cpuset-cpus --cpuset-mems -m|--memory --memory-reservation --memory-swap --pids-limit --restart: text
    attach, init, debug, ai, mcp: unknown
    rm:
      does: administers
      says: removes the container {operands}
      operands: text...
      flags: -f|--force -l|--link -v|--volumes
      cases:
        - {with: --volumes, does: destroys administers, says: "removes {operands} with its volumes"}
    rmi:
      does: administers
      says: removes the image {operands}
      operands: text...
      options: {--platform: text}
      flags: -f|--force --no-prune
    bake: {like: docker buildx bake}
    container:
      subcommands:
        ls, list, ps: {like: docker ps}
        inspect: {like: docker inspect}
        logs: {like: docker logs}
        stats: {like: docker stats}
        top: {like: docker top}
        diff, port, wait, exists: {does: reads, operands: text...}
        exec: {like: docker exec}
        run, create: {like: docker run}
        cp: {like: docker cp}
        export: {like: docker save}
        rm, remove: {like: docker rm}
        stop, kill: {like: docker stop}
        start, restart, pause, unpause, rename, update, commit: administers
        attach: unknown
        prune: {does: destroys, says: removes every stopped container, options: {--filter: text}, flags: -f|--force}
    image:
      subcommands:
        ls, list: {like: docker images}
        history: {like: docker history}
        inspect: {like: docker inspect}
        exists, tree: {does: reads, operands: text...}
        build: {like: docker build}
        save: {like: docker save}
        load: {like: docker load}
        import: {like: docker import}
        pull: {like: docker pull}
        push: {like: docker push}
        tag: {like: docker tag}
        rm, remove, rmi: {like: docker rmi}
        prune: {does: destroys, says: removes unused images, options: {--filter: text}, flags: -a|--all -f|--force}
    volume:
      subcommands:
        ls, list: &ls {does: reads, operands: text..., options: {-f|--filter --format: text}, flags: -q|--quiet --no-trunc}
        inspect: {like: docker inspect}
        create, update: administers
        rm, remove: {does: destroys, says: "deletes the volume {operands}", operands: text..., flags: -f|--force}
        prune: {does: destroys, says: deletes unused volumes, options: {--filter: text}, flags: -a|--all -f|--force}
        exists: {does: reads, operands: text...}
    network:
      subcommands:
        ls, list: *ls
        inspect: {like: docker inspect}
        create, connect, disconnect, rm, remove: administers
        prune: {does: destroys, says: removes unused networks, options: {--filter: text}, flags: -f|--force}
        exists: {does: reads, operands: text...}
    context:
      subcommands:
        ls, list: *ls
        inspect: {like: docker inspect}
        show: {does: reads, operands: text...}
        export: {does: reveals, says: exports a context with its keys, operands: text write}
        create, import, rm, remove, update, use: administers
    plugin:
      subcommands:
        ls, list: *ls
        inspect: {like: docker inspect}
        install, upgrade: installs administers
        create, enable, disable, rm, remove, set: administers
        push: publishes
    config, secret:
      subcommands:
        ls, list: *ls
        inspect: {does: reads, operands: text..., options: {-f|--format: text}, flags: --pretty}
        create: publishes
        rm, remove: &rm {does: publishes destroys, says: "removes {operands} from the swarm"}
    node:
      subcommands:
        ls, list: *ls
        inspect: {like: docker inspect}
        ps: &ps
          does: reads
          operands: text...
          options: {-f|--filter --format: text}
          flags: --no-resolve --no-trunc -q|--quiet
        rm, remove: *rm
        promote, demote, update: publishes
    service:
      subcommands:
        ls, list: *ls
        inspect: {like: docker inspect}
        ps: *ps
        rm, remove: *rm
        logs:
          does: reads
          operands: text...
          options: {--since -n|--tail: text}
          flags: --details -f|--follow --no-resolve --no-task-ids --no-trunc --raw -t|--timestamps
        create, update, scale, rollback: publishes
    stack:
      subcommands:
        ls, list: *ls
        ps: *ps
        rm, remove: *rm
        services: {does: reads, operands: text..., options: {-f|--filter --format: text}, flags: -q|--quiet}
        config:
          does: reveals
          says: prints the stack with its variables filled in
          options: {-c|--compose-file: read}
          flags: --skip-interpolation
        deploy, up: {does: publishes, says: "deploys the stack {first}", options: {-c|--compose-file: read}}
        down: publishes destroys
    checkpoint:
      subcommands:
        ls, list: *ls
        create, rm: administers
    system:
      subcommands:
        df: {does: reads, operands: text..., options: {--format: text}, flags: -v|--verbose}
        events: *events
        info: *version
        prune:
          does: destroys
          says: removes unused containers, images and networks
          options: {--filter: text}
          flags: -a|--all -f|--force --volumes
        reset: {does: destroys, says: "removes all containers, images and volumes"}
    manifest:
      subcommands:
        inspect: {does: reads, operands: text..., flags: --insecure -v|--verbose}
        create, annotate, rm: administers
        push: publishes
    trust:
      subcommands:
        inspect: {does: reads, operands: text..., flags: --pretty}
        sign, revoke, signer: publishes
        key: administers
    swarm:
      subcommands:
        join: {does: administers, options: {--token: secret}}
        init: reveals administers
        leave, update, unlock, ca: administers
        join-token, unlock-key: {does: reveals, says: prints a key of the swarm}
    buildx, builder:
      style: shares-options
      options: {--builder: text}
      subcommands:
        build, b: {like: docker build}
        bake, f:
          does: builds
          operands: text...
          options: {-f|--file: source, --metadata-file: write, --allow --progress: text, --set: marked}
          flags: --push --load --print
          after: {"*dest=": write, "*.context= *.dockerfile= *src=": source}
          cases:
            - {with: --push --set=*push*|*registry*, does: builds publishes, says: builds images and pushes them}
            - {with: --allow, does: builds administers}
            - {operand: "*://* git@*", does: installs}
        ls, version, du: {does: reads, operands: text..., options: {--format --filter: text}, flags: --no-trunc --verbose}
        inspect: {does: reads, operands: text..., flags: --bootstrap}
        history:
          subcommands:
            ls, inspect, logs:
              does: reads
              operands: text...
              options: {--format --filter --progress: text}
              flags: --local --no-trunc
            rm: destroys
        imagetools:
          subcommands:
            inspect: {does: reads, operands: text..., options: {--format: text}, flags: --raw}
            create: publishes
        create, use, stop, rm, install, uninstall: administers
        prune:
          does: destroys
          says: removes the build cache
          options: {--filter --keep-storage: text}
          flags: -a|--all -f|--force
    scout:
      subcommands:
        cves, quickview, qv, recommendations, compare, sbom, policy, version:
          does: reads
          operands: marked...
          options:
            -o|--output: write
            --format --only-severity --only-package-type --org --platform --to: text
            --only-cve-id --only-package: text
          flags: --only-fixed --only-unfixed --ignore-base --details -e|--exit-code
          after: {fs:// archive:// oci-dir:// sbom://: read}
        config, enroll: administers
        push, repo, watch: publishes
    desktop:
      subcommands:
        status, version, logs: {does: reads, operands: text...}
        start, stop, restart, update, enable, disable: administers
    model:
      subcommands:
        ls, list, status, version, inspect, ps, df, logs: {does: reads, operands: text..., flags: --json -q|--quiet}
        pull, run: installs
        push: publishes
        rm: administers
    compose: {like: docker-compose}
    sbom: {does: reads, operands: text..., options: {-o|--output: write, --format: text}}
  examples:
    reads:
      - docker ps -a --format '{{.Names}}'
      - docker --context prod ps
      - docker images -q -f dangling=true
      - docker logs -f --tail 100 web
      - docker inspect -f '{{.State.Status}}' web
      - docker container ls --all
      - docker image history --no-trunc app
      - docker system df -v
      - docker volume ls
      - docker network inspect bridge
      - docker stats --no-stream
      - docker top web
      - docker buildx ls
      - docker buildx imagetools inspect alpine:3
      - docker manifest inspect alpine
      - docker context show
      - docker service logs web
      - docker exec web ls /app
      - docker compose -f dev.yml logs -f web
      - docker run --help
      - docker help run
      - docker -v
      - docker top web -ef
      - docker sbom app
    edits: [docker save -o app.tar app]
    builds:
      - docker build -t app:dev --build-arg MODE=dev .
      - docker buildx build --platform linux/arm64 --load .
      - docker compose up -d --build
      - docker tag app app:1
    builds publishes:
      - docker buildx build --push -t registry.example/app .
      - docker build -o type=registry .
      - docker buildx bake --push
      - docker build --cache-to ref=example.com/cache .
      - docker --context prod build .
    installs: [docker run --rm -p 8080:80 nginx, docker pull postgres:16, docker container run alpine ls]
    installs administers: [docker run --privileged alpine, docker run --pid=host alpine]
    publishes:
      - docker push registry.example/app:1
      - docker --context prod compose up -d
      - docker stack deploy -c stack.yml shop
    destroys: [docker system prune -af --volumes, docker volume rm data, docker image prune -a, docker builder prune -f]
    reveals:
      - docker swarm join-token worker
      - docker inspect --format '{{json .Config.Env}}' web
      - docker exec web env
      - docker inspect -f '{{json .Config}}' web
    administers:
      - docker stop web
      - docker rm -f web
      - docker rmi app
      - docker network create shop
      - docker context use prod
      - docker login -u me --password-stdin
    destroys administers: [docker rm -v db]
    maybe: [docker frobnicate, docker ps --frobnicate]
    builds administers: [docker build --cap-add all .]
    builds unknown: [docker build --build-context home=/home/dev .]
