redis-cli, valkey-cli, keydb-cli:
  does: unknown
  acts-on: Redis
  target: {database: -u redis}
  grant: whole
  style: exact-options any-case
  help-options: -v
  options:
    -a|--pass: secret
    -h -u: url
    -s: any
    --cacert --cert --key: use
    --rdb --functions-rdb: write
    --eval: read alters
    --cluster --lru-test: text alters
    --pipe: flag alters
    -p -n -r -i -d -t --user --sni --pattern --count: text
  flags: >-
    -c -2 -3 -e --tls --insecure --raw --no-raw --csv --json --no-auth-warning --scan --bigkeys --memkeys --hotkeys --stat
    --latency --latency-history
  cases:
    - {with: --scan --bigkeys --memkeys --hotkeys --stat --latency --latency-history, does: reads}
  subcommands:
    ping, echo, info, time, dbsize, lastsave, role, command, monitor, keys, scan, exists, type, ttl:
      does: reads
      style: options-first
      operands: text...
    pttl, expiretime, randomkey, object, get, mget, strlen, getrange, getbit, bitcount, bitpos:
      does: reads
      style: options-first
      operands: text...
    hget, hmget, hgetall, hkeys, hvals, hlen, hexists, hscan, hstrlen, lrange, llen, lindex, lpos:
      does: reads
      style: options-first
      operands: text...
    smembers, scard, sismember, smismember, srandmember, sscan, sinter, sunion, sdiff, zrange:
      does: reads
      style: options-first
      operands: text...
    zrangebyscore, zrangebylex, zrevrange, zrevrangebyscore, zcard, zcount, zscore, zmscore, zrank:
      does: reads
      style: options-first
      operands: text...
    zrevrank, zscan, xrange, xrevrange, xlen, xinfo, xpending, xread, pfcount, geopos, geodist:
      does: reads
      style: options-first
      operands: text...
    geosearch, pubsub, subscribe, psubscribe, json.get, json.type, ft.search, ft.info, ft._list:
      does: reads
      style: options-first
      operands: text...
    set, setex, psetex, setnx, mset, msetnx, getset, getex, append, incr*, decr*, hset, hsetnx:
      does: publishes
      style: options-first
    hmset, hincr*, lpush, rpush, lset, linsert, lmove, sadd, smove, zadd, zincrby, xadd, xack:
      does: publishes
      style: options-first
    xgroup, xreadgroup, pfadd, geoadd, expire, pexpire, expireat, persist, rename, renamenx, copy:
      does: publishes
      style: options-first
    move, restore, publish, save, bgsave, bgrewriteaof, json.set, replicaof, slaveof, shutdown:
      does: publishes
      style: options-first
    failover: {does: publishes, style: options-first}
    del, unlink, getdel, hdel, lpop, rpop, blpop, brpop, lrem, ltrim, srem, spop, zrem*, zpop*: &del
      does: destroys
      says: deletes {operands}
      operands: text...
    xdel, xtrim, json.del: *del
    flushall, flushdb: {does: destroys, says: deletes every key}
    eval, evalsha, fcall, debug: unknown
    migrate, hello: {does: unknown, operands: setting...}
    auth: {does: reads, operands: secret...}
    config:
      subcommands:
        get:
          does: reveals
          says: prints settings, which can hold passwords
          operands: text...
          cases:
            - operand: max* *memory* save append* timeout databases dir dbfilename port bind notify-keyspace-events slowlog-*
              does: reads
        set: {does: publishes, operands: setting...}
        rewrite, resetstat: publishes
    acl:
      subcommands:
        whoami, users, cat: {does: reads, operands: text...}
        list, getuser: reveals
        setuser: {does: publishes, operands: text secret...}
        deluser: publishes
    client:
      subcommands:
        list, info, id, getname: {does: reads, operands: text...}
        kill, pause: publishes
    cluster:
      subcommands:
        info, nodes, slots, shards, keyslot: {does: reads, operands: text...}
        myid, replicas, links, countkeysinslot: {does: reads, operands: text...}
    memory:
      subcommands:
        usage, stats, doctor: {does: reads, operands: text...}
        malloc-stats: {does: reads, operands: text...}
    slowlog:
      subcommands:
        get, len: {does: reads, operands: text...}
    latency:
      subcommands:
        latest, history, doctor: {does: reads, operands: text...}
    hrandfield, zrandmember, zrevrangebylex, zlexcount, sintercard, httl, geohash, dump, ft.aggregate, ft.explain:
      does: reads
      style: options-first
      operands: text...
    json.mget, json.objkeys, json.objlen, json.arrlen, ts.get, ts.range, ts.info, bf.exists, bf.info:
      does: reads
      style: options-first
      operands: text...
    module, function, script:
      subcommands:
        list, exists, stats: {does: reads, operands: text...}
    sentinel:
      subcommands:
        masters, master, replicas, slaves, sentinels, get-master-addr-by-name, ckquorum: {does: reads, operands: text...}
  examples:
    reads:
      - redis-cli ping
      - redis-cli -h localhost -p 6379 GET user:1
      - redis-cli -n 2 lrange jobs 0 -1
      - redis-cli --scan --pattern 'user:*'
      - redis-cli INFO memory
      - redis-cli config get maxmemory
      - redis-cli -v
      - redis-cli module list
      - redis-cli sentinel masters
      - redis-cli hrandfield user
    publishes: [redis-cli SET a 1, redis-cli config set maxmemory 1gb]
    publishes destroys: [redis-cli del a b, redis-cli FLUSHALL]
    reveals: [redis-cli CONFIG GET requirepass, redis-cli config get '*']
    unknown: [redis-cli eval 'return 1' 0, redis-cli -h localhost]
    maybe: [redis-cli frobnicate]

redis-benchmark:
  does: publishes
  says: writes test keys to Redis
  grant: whole
  operands: setting...
  options: {-a: secret, -h -u: url, -p -n -r -d -t -c --user: text}
  flags: -q
  examples:
    publishes: [redis-benchmark -q -n 1000]
