-- Plays the calls that sessions.py wrote. A call that is allowed is followed by its result. One that
-- asks is accepted, sent again, and then followed by its result.
-- Arguments: the file, a name for this run, a person's token, and the agents' tokens.

local CALLS_IN_A_SESSION = 55

---@class Played
---@field script { expect: string, call: string[], result: string[] }
---@field session string
---@field id string
---@field token string
---@field stage "called"|"accepted"|"ended"

local scripts = {}
---@type table<string, Played>, table<string, Played>
local by_call_id, by_approval = {}, {}
-- The requests that earlier answers have made due.
---@type string[]
local due = {}
local run, person, agents, started = "", "", {}, 0
local player

-- Globals, since `done` runs in another interpreter and can read only those.
Ended, Wrong = 0, 0

---@param line string
---@return string[]
local function around_ids(line)
  local session, call = line:find("@SESSION", 1, true), line:find("@CALL", 1, true)
  return { line:sub(1, session - 1), line:sub(session + 8, call - 1), line:sub(call + 5) }
end

-- Unlike wrk.format, it copies a large body only once.
---@param path string
---@param token string
---@param start string
---@param rest string
---@return string
local function post(path, token, start, rest)
  local head = "POST %s HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
  return head:format(path, token, #start + #rest) .. start .. rest
end

---@param played Played
---@param parts string[]
---@return string
local function decide(played, parts)
  return post("/v1/decide", played.token, parts[1] .. played.session .. parts[2] .. played.id, parts[3])
end

---@param thread table
function setup(thread)
  player = thread
end

---@param args string[]
function init(args)
  local next_line = io.lines(args[1])
  for expect in next_line do
    local call = around_ids(next_line())
    scripts[#scripts + 1] = { expect = expect, call = call, result = around_ids(next_line()) }
  end
  run, person, agents = args[2], args[3], { unpack(args, 4) }
end

---@return string
function request()
  if #due > 0 then
    return table.remove(due, 1)
  end
  started = started + 1
  local agent, turn = started % #agents, math.floor(started / #agents)
  local played = {
    -- A shift in each round gives every agent every call.
    script = scripts[(started + math.floor(started / #scripts)) % #scripts + 1],
    session = ("%s-%04d-%011d"):format(run, agent, math.floor(turn / CALLS_IN_A_SESSION)),
    id = ("toolu_%024d"):format(started),
    token = agents[agent + 1],
    stage = "called",
  }
  by_call_id[played.id] = played
  return decide(played, played.script.call)
end

---@param body string
function response(_, _, body)
  local id = body:match('^{"id":"([^"]+)"')
  local accepted = by_approval[id]
  if accepted then
    by_approval[id], accepted.stage = nil, "accepted"
    due[#due + 1] = decide(accepted, accepted.script.call)
    return
  end
  local played, decision = by_call_id[body:match('"call_id":"([^"]+)"')], body:match('"decision":"(%a+)"')
  if not played or decision ~= (played.stage == "called" and played.script.expect or "allow") then
    Wrong = Wrong + 1
  elseif decision == "ask" then
    local approval = body:match('"approval":{"id":"([^"]+)"')
    by_approval[approval] = played
    due[#due + 1] = post("/v1/approvals/" .. approval .. "/answer", person, "", '{"action":"accept"}')
  elseif played.stage == "ended" then
    by_call_id[played.id], Ended = nil, Ended + 1
  else
    played.stage = "ended"
    due[#due + 1] = decide(played, played.script.result)
  end
end

---@param summary table
---@param latency table
function done(summary, latency)
  local errors = player:get("Wrong")
  for _, count in pairs(summary.errors) do
    errors = errors + count
  end
  print(("result %d %d %d %d"):format(summary.requests, summary.duration, latency:percentile(99), errors))
  print(("calls %d"):format(player:get("Ended")))
end
