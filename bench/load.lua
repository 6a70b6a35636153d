-- Posts the lines of a file in turn, each with a new call id, and a new session every 50 calls.
-- Arguments: the file, a bearer token, a name for this run, and how many answers to stop at (0: no limit).

---@type string[][]
local bodies = {}
---@type table<string, string>
local headers = { ["Content-Type"] = "application/json" }
local run, sent, answered, at_most = "", 0, 0, 0

---@param args string[]
function init(args)
  for line in io.lines(args[1]) do
    bodies[#bodies + 1] = { line:match("^(.*)@SESSION(.*)@CALL(.*)$") }
  end
  headers["Authorization"] = "Bearer " .. args[2]
  run, at_most = args[3], tonumber(args[4]) or 0
  if at_most > 0 then
    -- Only defined when needed, since wrk then parses every response.
    function response()
      answered = answered + 1
      if answered >= at_most then
        wrk.thread:stop()
      end
    end
  end
end

---@return string
function request()
  sent = sent + 1
  local parts = bodies[sent % #bodies + 1]
  local session = run .. "-" .. math.floor(sent / 50)
  return wrk.format("POST", nil, headers, parts[1] .. session .. parts[2] .. "call-" .. sent .. parts[3])
end

---@param summary table
---@param latency table
function done(summary, latency)
  local errors = 0
  for _, count in pairs(summary.errors) do
    errors = errors + count
  end
  print(("result %d %d %d %d"):format(summary.requests, summary.duration, latency:percentile(99), errors))
end
