// Every change to a shared crawl is one of these Lua scripts. Redis runs a script whole, with no
// other command in between, so no worker can see half of a change, or die in the middle of one.
//
// The crawl's head is a hash at its name. These keys follow the name and the crawl's id:
//
//   requests   hash        id -> entry, from when it is queued until it is acknowledged
//   line:HOST  sorted set  the ids that wait for one host, by priority and then by age
//   due        sorted set  the hosts that have a line, by the time at which each is ready
//   later      sorted set  the ids of retries, by the time at which each joins its line
//   held       hash        id -> the BullMQ job that it has been given out as
//   offered    sorted set  those of the held ids whose job no worker has taken yet
//   hosts      hash        host -> its last start, its pause and its Crawl-delay
//   seen       set         the duplicate filter's keys, and one for each start request
//   cookies:S  hash        the cookies of the site S
//   writers    hash        worker -> the number of its last batch, and the answer to that
//   jobs:*                 BullMQ's own keys
//
// All times are by Redis's clock, in ms, so the workers' clocks need not agree.

/** Goes up whenever the meaning of anything that we keep in Redis changes. */
export const FORMAT = "1";

/** Begins the crawl, unless another worker has. Gives its format and its id. */
export const JOIN = `
if redis.call("EXISTS", KEYS[1]) == 0 then
  redis.call("HSET", KEYS[1], "format", "${FORMAT}", "id", ARGV[1])
end
return cjson.encode(redis.call("HMGET", KEYS[1], "format", "id"))
`;

/** Each script below starts with this. It refuses to go on in a Redis that has lost our data. */
const PRELUDE = `
local head = KEYS[1]
local caller = cjson.decode(ARGV[1])
local args = cjson.decode(ARGV[2])
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function key(name)
  return head .. ":" .. caller.crawlId .. ":" .. name
end

local function read(name, field)
  local json = redis.call("HGET", key(name), field)
  return json and cjson.decode(json)
end

if redis.call("HGET", head, "id") ~= caller.crawlId then return redis.error_reply("GONE") end
local isFinished = redis.call("HEXISTS", head, "finished") == 1
local writer = read("writers", caller.worker) or { batch = 0 }
if writer.batch < caller.batchesWritten and not isFinished then
  return redis.error_reply("BEHIND")
end

local function progress()
  local held = redis.call("HLEN", key("held"))
  return {
    waiting = redis.call("HLEN", key("requests")) - held,
    held = held,
    isSeeded = redis.call("HEXISTS", head, "seeded") == 1,
    othersHavePages = (redis.call("HGET", head, "pagesBy") or caller.worker) ~= caller.worker,
  }
end

local function readHost(name)
  return read("hosts", name) or { lastStart = 0, givenOutAt = 0, pausedUntil = 0, crawlDelay = 0 }
end

local function gapOf(host)
  return math.max(caller.delay, host.crawlDelay)
end

-- A request takes a moment to reach the network, so the gap also counts from when it is given out.
local function dueAt(host)
  return math.max(math.max(host.lastStart, host.givenOutAt) + gapOf(host), host.pausedUntil, now)
end

local function saveHost(name, host)
  redis.call("HSET", key("hosts"), name, cjson.encode(host))
  redis.call("ZADD", key("due"), "XX", dueAt(host), name)
end

local function joinLine(id, entry)
  redis.call("ZADD", key("line:" .. entry.host), -entry.priority, id)
  redis.call("ZADD", key("due"), "NX", dueAt(readHost(entry.host)), entry.host)
end

local function leaveLine(id, hostName)
  redis.call("ZREM", key("line:" .. hostName), id)
  if redis.call("EXISTS", key("line:" .. hostName)) == 0 then
    redis.call("ZREM", key("due"), hostName)
  end
end
`;

/** Makes a batch of changes, in order, and gives a verdict on each. */
const WRITE = `
-- If a connection breaks before the answer comes, the same batch is sent again.
if writer.batch == args.batch then
  return cjson.encode({ verdicts = writer.verdicts, progress = progress() })
end

local function isNew(seenKey)
  return redis.call("SADD", key("seen"), seenKey) == 1
end

-- The same steps as in VisitFilter.
local function isDuplicate(claim)
  if claim.unfinished then redis.call("SREM", key("seen"), claim.unfinished) end
  if claim.link and not isNew(claim.link) and not claim.mayRepeatLink then return true end
  return not isNew(claim.visit) and not claim.mayRepeatVisit
end

local function enqueue(entry, wait)
  -- Ids sort by age. With the worker's name, none is used twice even if Redis loses its count.
  local id = string.format("%012d-%s", redis.call("HINCRBY", head, "arrivals", 1), caller.worker)
  redis.call("HSET", key("requests"), id, cjson.encode(entry))
  if wait > 0 then
    redis.call("ZADD", key("later"), now + wait, id)
  else
    joinLine(id, entry)
  end
end

local function letGo(id, entry)
  redis.call("HDEL", key("held"), id)
  redis.call("ZREM", key("offered"), id)
  -- If it was sent, lastStart says so. If it was not, its host owes it no gap.
  local host = readHost(entry.host)
  if host.givenOut == id then
    host.givenOutAt = 0
    saveHost(entry.host, host)
  end
end

local changes = {}

function changes.add(change)
  if change.start then
    local isSeeded = redis.call("HEXISTS", head, "seeded") == 1
    if isSeeded or not isNew(change.start) then return "given" end
  end
  if isFinished or (change.claim and isDuplicate(change.claim)) then return "duplicate" end
  if change.entry then enqueue(change.entry, change.wait) end
end

-- Even from a worker that was too slow and lost its job, or the page might go round for ever.
function changes.acknowledge(change)
  local entry = read("requests", change.id)
  if not entry then return end
  letGo(change.id, entry)
  leaveLine(change.id, entry.host)
  redis.call("HDEL", key("requests"), change.id)
end

function changes.handBack(change)
  if redis.call("HGET", key("held"), change.id) ~= change.jobId then return end
  local entry = read("requests", change.id)
  letGo(change.id, entry)
  joinLine(change.id, entry)
end

function changes.endStarts()
  redis.call("HSET", head, "seeded", 1)
end

-- Each worker sends this once, for its first page.
function changes.notePage()
  local isFirst = redis.call("HSETNX", head, "pagesBy", caller.worker) == 1
  if not isFirst then redis.call("HSET", head, "pagesBy", "several") end
end

local verdicts = {}
for index, change in ipairs(args.changes) do
  verdicts[index] = changes[change.kind](change) or "done"
end
local receipt = { batch = args.batch, verdicts = verdicts }
redis.call("HSET", key("writers"), caller.worker, cjson.encode(receipt))
return cjson.encode({ verdicts = verdicts, progress = progress() })
`;

/** Gives out the first request of the ready host that has the fewest in this worker's slots. */
const OFFER = `
local function firstUpTo(name, latest, count)
  return redis.call("ZRANGEBYSCORE", key(name), "-inf", latest, "LIMIT", 0, count)
end

-- A worker may die between this script and adding the job. To add a job twice does no harm.
local forgotten = firstUpTo("offered", now - 5000, 1)[1]
if forgotten then
  redis.call("ZADD", key("offered"), now, forgotten)
  local jobId = redis.call("HGET", key("held"), forgotten)
  return cjson.encode({ ticket = { id = forgotten, jobId = jobId } })
end

for _, id in ipairs(firstUpTo("later", now, 1000)) do
  redis.call("ZREM", key("later"), id)
  joinLine(id, read("requests", id))
end

-- One more than the worker is busy with is enough to find an idle host, if any is ready.
local best
local fewest = math.huge
for _, name in ipairs(firstUpTo("due", now, args.busyHosts + 1)) do
  local load = args.loads[name] or { inFlight = 0 }
  if not load.isHeld and load.inFlight < fewest then
    best = name
    fewest = load.inFlight
  end
end

if not best then
  local soonest = redis.call("ZRANGEBYSCORE", key("due"), now + 1, "+inf", "LIMIT", 0, 1)[1]
  return cjson.encode({ wait = soonest and redis.call("ZSCORE", key("due"), soonest) - now })
end

local id = redis.call("ZRANGE", key("line:" .. best), 0, 0)[1]
leaveLine(id, best)
redis.call("HSET", key("held"), id, args.jobId)
redis.call("ZADD", key("offered"), now, id)
local host = readHost(best)
host.givenOut = id
host.givenOutAt = now
saveHost(best, host)
return cjson.encode({ ticket = { id = id, jobId = args.jobId } })
`;

/** The stored request of a job that has just been taken. None if the job is out of date. */
const COLLECT = `
if redis.call("HGET", key("held"), args.id) ~= args.jobId then return "{}" end
redis.call("ZREM", key("offered"), args.id)
return cjson.encode({ parcel = read("requests", args.id).parcel })
`;

/** Notes that a download starts now and gives 0, or else gives the ms until the host is ready. */
const TAKE_TURN = `
local host = readHost(args.host)
local wait = math.max(host.lastStart + gapOf(host), host.pausedUntil) - now
if wait > 0 then return cjson.encode(wait) end
host.lastStart = now
saveHost(args.host, host)
return "0"
`;

/** Tells every worker of a Crawl-delay or a pause. It never shortens either. */
const SLOW_DOWN = `
local host = readHost(args.host)
host.crawlDelay = math.max(host.crawlDelay, math.ceil(args.crawlDelay or 0))
host.pausedUntil = math.max(host.pausedUntil, now + math.ceil(args.pause or 0))
saveHost(args.host, host)
return "{}"
`;

const CENSUS = `
return cjson.encode(progress())
`;

/** If nothing is left, it closes the crawl to further requests. Gives whether it did. */
const FINISH = `
local isOver = progress().isSeeded and redis.call("EXISTS", key("requests")) == 0
if isOver then redis.call("HSET", head, "finished", 1) end
return cjson.encode(isOver)
`;

const READ_COOKIES = `
local cookies = {}
local fieldsAndValues = redis.call("HGETALL", key("cookies:" .. args.site))
for index = 1, #fieldsAndValues, 2 do
  cookies[fieldsAndValues[index]] = fieldsAndValues[index + 1]
end
return cjson.encode(cookies)
`;

/** A cookie is removed only if it is still as the worker saw it. Another may have renewed it. */
const WRITE_COOKIES = `
local site = key("cookies:" .. args.site)
for field, cookie in pairs(args.removed) do
  if redis.call("HGET", site, field) == cookie then redis.call("HDEL", site, field) end
end
for field, cookie in pairs(args.changed) do redis.call("HSET", site, field, cookie) end
return "{}"
`;

export const SCRIPTS = {
  write: PRELUDE + WRITE,
  offer: PRELUDE + OFFER,
  collect: PRELUDE + COLLECT,
  takeTurn: PRELUDE + TAKE_TURN,
  slowDown: PRELUDE + SLOW_DOWN,
  census: PRELUDE + CENSUS,
  finish: PRELUDE + FINISH,
  readCookies: PRELUDE + READ_COOKIES,
  writeCookies: PRELUDE + WRITE_COOKIES,
};
