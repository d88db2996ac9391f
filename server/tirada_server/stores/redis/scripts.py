"""What has to happen in Redis all at once. Where KEYS isn't described, it is a table's `Keys`."""

# A restart and a promotion both change the replication id. run_id won't do: it is the same after
# a failover and back, which can lose entries too. It is read where the write happens, since one
# read a moment earlier could be the old server's. Without it, a `Witness` names the incarnation.
_PRELUDE = """
local function replication_id()
    local info = redis.pcall('INFO', 'replication')
    if type(info) ~= 'string' then return nil end
    if string.find(info, 'role:slave', 1, true) then error('this Redis is a replica', 0) end
    return string.match(info, 'master_replid:(%x+)')
end

local function incarnation(id, witness)
    if id then return id end
    return witness and redis.call('PUBSUB', 'NUMSUB', witness)[2] > 0 and witness
end

local function needs_epoch(id, meta)
    local renewed = redis.call('HGET', meta, 'incarnation')
    return not renewed or renewed ~= incarnation(id, renewed)
end

local function tip(stream)
    local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
    if not last then return 0, nil end
    return tonumber(string.match(last[1], '%d+')), last[2][2]
end
"""

# No KEYS. ARGV: a witness. Returns nothing if there is no replication id and the witness is gone.
INCARNATION = _PRELUDE + "return incarnation(replication_id(), ARGV[1])"

# KEYS: log and meta, for each append. ARGV: the message to publish, a witness, then six values
# for each.
# Returns an `Outcome` for each, or the error that stopped that one alone.
APPEND = (
    _PRELUDE
    + """
local id = replication_id()

local function append(log, meta, seq, head, data, previous, begins_epoch, own_listeners)
    local last_seq, last_head = tip(log)
    if last_seq + 1 ~= tonumber(seq) or last_head ~= previous then return 1 end
    if begins_epoch == '0' and needs_epoch(id, meta) then return 2 end

    redis.call('XADD', log, seq .. '-0', 'head', head, 'data', data)
    if begins_epoch == '1' then
        redis.call('HSET', meta, 'incarnation', incarnation(id, ARGV[2]) or 'elsewhere')
    end

    -- Hearing its own message would cost a lone node about as much as the append.
    if redis.call('PUBSUB', 'SHARDNUMSUB', log)[2] > tonumber(own_listeners) then
        redis.call('SPUBLISH', log, ARGV[1])
    end
    return 0
end

local outcomes = {}
for i = 1, #KEYS / 2 do
    local a = 6 * i - 3
    local _, outcome = pcall(append, KEYS[2 * i - 1], KEYS[2 * i],
        ARGV[a], ARGV[a + 1], ARGV[a + 2], ARGV[a + 3], ARGV[a + 4], ARGV[a + 5])
    outcomes[i] = type(outcome) == 'table' and outcome.err or outcome
end
return outcomes
"""
)

# ARGV: how many replicas the caller will wait for, which takes a write to wait on.
TIP = (
    _PRELUDE
    + """
local seq, head = tip(KEYS[1])
if not head then return {} end
if ARGV[1] ~= '0' then redis.call('HINCRBY', KEYS[2], 'reads', 1) end
return {seq, head, needs_epoch(replication_id(), KEYS[2]) and 1 or 0}
"""
)

# ARGV: the table's key (empty to stage only), a draft's lifetime, a witness (or `elsewhere`, if it
# needs an epoch), then each seq, head and data.
# Returns 0, or 1 if the table exists, or 2 if the entries don't follow on.
STAGE = (
    _PRELUDE
    + """
local log, meta, draft, snapshots, snapshot_seqs = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
if redis.call('EXISTS', log) == 1 then return 1 end
local staged = tip(draft)
for i = 4, #ARGV, 3 do
    if tonumber(ARGV[i]) ~= staged + (i - 1) / 3 then return 2 end
end

for i = 4, #ARGV, 3 do
    redis.call('XADD', draft, ARGV[i] .. '-0', 'head', ARGV[i + 1], 'data', ARGV[i + 2])
end
for _, key in ipairs({draft, snapshots, snapshot_seqs, KEYS[6]}) do
    if ARGV[1] == '' then redis.call('EXPIRE', key, ARGV[2]) else redis.call('PERSIST', key) end
end
if ARGV[1] ~= '' then
    redis.call('RENAME', draft, log)
    redis.call('UNLINK', KEYS[7])
    local renewed = ARGV[3] ~= 'elsewhere' and incarnation(replication_id(), ARGV[3])
    redis.call('HSET', meta, 'key', ARGV[1], 'incarnation', renewed or 'elsewhere')
end
return 0
"""
)

# ARGV: the first seq, the last (which may be the lower), the most bytes.
# Returns each entry's seq, head and data in turn. It begins with two, since any may be large.
READ_PAGE = """
local start, last = tonumber(ARGV[1]), tonumber(ARGV[2])
local found, n, bytes_left = {}, 0, tonumber(ARGV[3])
local read, way, from, count = 'XRANGE', 1, start, 2
if start > last then read, way = 'XREVRANGE', -1 end
while (last - from) * way >= 0 do
    local to = from + way * math.min(count - 1, (last - from) * way)
    for _, entry in ipairs(redis.call(read, KEYS[1], from, to)) do
        local head, data = entry[2][2] or '', entry[2][4] or ''
        found[n + 1], found[n + 2], found[n + 3] = string.sub(entry[1], 1, -3), head, data
        n, bytes_left = n + 3, bytes_left - #data
        if bytes_left < 0 and n > 3 then return found end
    end
    from, count = to + way, math.min(2 * count, 16)
end
return found
"""

# ARGV: the absence to note, and for how long. A full Redis lets a script that has written go on.
DELETE = """
local existed = redis.call('UNLINK', KEYS[1])
redis.call('UNLINK', unpack(KEYS, 2, 6))
if existed == 1 then redis.call('SET', KEYS[7], ARGV[1], 'EX', ARGV[2]) end
return 0
"""

# ARGV: state version, seq, data, a draft's lifetime.
SAVE_SNAPSHOT = """
local log, draft, snapshots, snapshot_seqs = KEYS[1], KEYS[3], KEYS[4], KEYS[5]
if redis.call('EXISTS', log, draft) == 0 then return 0 end
if redis.call('HGET', snapshots, 'version') ~= ARGV[1] then
    redis.call('UNLINK', snapshots, snapshot_seqs)
end
redis.call('HSET', snapshots, 'version', ARGV[1], ARGV[2], ARGV[3])
redis.call('ZADD', snapshot_seqs, ARGV[2], ARGV[2])
if redis.call('EXISTS', log) == 0 then
    redis.call('EXPIRE', snapshots, ARGV[4])
    redis.call('EXPIRE', snapshot_seqs, ARGV[4])
end
return 0
"""

# ARGV: state version, highest seq.
SNAPSHOT = """
local snapshots, snapshot_seqs = KEYS[4], KEYS[5]
if redis.call('HGET', snapshots, 'version') ~= ARGV[1] then return {} end
local seq = redis.call('ZREVRANGEBYSCORE', snapshot_seqs, ARGV[2], 0, 'LIMIT', 0, 1)[1]
if not seq then return {} end
return {seq, redis.call('HGET', snapshots, seq) or ''}
"""

# ARGV: name, data, a draft's lifetime.
PUT_BLOB = """
local log, draft, blobs = KEYS[1], KEYS[3], KEYS[6]
if redis.call('EXISTS', log, draft) == 0 then return 0 end
redis.call('HSET', blobs, ARGV[1], ARGV[2])
if redis.call('EXISTS', log) == 0 then redis.call('EXPIRE', blobs, ARGV[3]) end
return 0
"""

BLOB_SIZES = """
local sizes = {}
for i, name in ipairs(redis.call('HKEYS', KEYS[6])) do
    sizes[i] = {name, redis.call('HSTRLEN', KEYS[6], name)}
end
return sizes
"""

# ARGV: name, the data expected, the new data. Either is empty for none. Returns 1 if it was so.
SWAP_BLOB = """
local log, blobs = KEYS[1], KEYS[6]
if (redis.call('HGET', blobs, ARGV[1]) or '') ~= ARGV[2] then return 0 end
if ARGV[3] == '' then
    redis.call('HDEL', blobs, ARGV[1])
elseif redis.call('EXISTS', log) == 1 then
    redis.call('HSET', blobs, ARGV[1], ARGV[3])
end
return 1
"""

# KEYS: the note. ARGV: the data expected, the new data, and its lifetime. Each is empty for none.
SWAP_NOTE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
if ARGV[2] == '' then redis.call('UNLINK', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[2]) end
if ARGV[3] ~= '' then redis.call('EXPIRE', KEYS[1], ARGV[3]) end
return 1
"""
