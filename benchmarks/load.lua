-- wrk script. Its arguments are a mode and a file of lines: "METHOD path token body".
-- "cycle" sends those requests round and round. "play" starts each game with its line, and then plays it from `next`.
-- "march" does the same for campaigns. "light" is "cycle" with `Prefer: return=minimal`.

local ready, first, last, tokens, mode = {}, 1, 0, {}, nil

local function push(request)
  last = last + 1
  ready[last] = request
end

local function format(method, path, token, body)
  local headers = { ["Content-Type"] = "application/json" }
  if mode == "light" then headers["Prefer"] = "return=minimal" end
  if token ~= "-" then headers["Authorization"] = "Bearer " .. token end
  return wrk.format(method, path, headers, body ~= "" and body or nil)
end

local function play_on(_, _, answer)
  local id = answer:match('"session":{"id":"(%x+)"')
  if not id then return end
  if answer:find('"phase":"reckoning"', 1, true) then
    return push(format("POST", "/sessions/" .. id .. "/undo", tokens[id], "{}"))
  end
  local plays = {}
  for path, body, inputs in answer:gmatch('"path":"([^"]+)","body":(%b{}),"inputs":(%b[])') do
    if path:find("sign-a-contract", 1, true) then
      plays[#plays + 1] = { path, '{"task":"Find the archivist"}' }
    elseif not inputs:find('"required":true', 1, true) and not path:find("ask-the-devil", 1, true) then
      plays[#plays + 1] = { path, body }
    end
  end
  local play = plays[math.random(#plays)]
  push(format("POST", play[1], tokens[id], play[2]))
end

-- Declare, judge, roll, and settle any consequence, each of the first six soldiers at random.
local function march_on(_, _, answer)
  local id = answer:match('"campaign":{"id":"(%x+)"')
  if not id then return end
  local consequence, attempt = answer:match('"id":"suffer:(%d+)"'), answer:match('"attempts":%[{"id":(%d+)')
  local move, body = "declare", '{"character":' .. math.random(6) .. ',"action":"skirmish","goal":"Hold the gate"}'
  if consequence then
    move, body = "suffer", '{"consequence":' .. consequence .. ',"option":"none"}'
  elseif answer:find('"id":"roll:', 1, true) then
    move, body = "roll", '{"attempt":' .. attempt .. '}'
  elseif attempt then
    move, body = "judge", '{"attempt":' .. attempt .. ',"position":"risky","effect":"standard","clock":1}'
  end
  push(format("POST", "/campaigns/" .. id .. "/moves/" .. move, tokens[id], body))
end

function init(arguments)
  mode = arguments[1]
  math.randomseed(666)
  for line in io.lines(arguments[2]) do
    local method, path, token, body = line:match("^(%S+) (%S+) (%S+) ?(.*)$")
    tokens[path:match("^/%a+/(%x+)") or ""] = token
    push(format(method, path, token, body))
  end
  response = ({ play = play_on, march = march_on })[mode]
end

function request()
  local next_one = ready[first]
  ready[first], first = nil, first + 1
  if mode == "cycle" or mode == "light" then push(next_one) end
  return next_one
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('{"requests": %d, "rate": %f, "median": %f, "p99": %f, "errors": %d}\n',
    summary.requests, summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3,
    latency:percentile(99) / 1e3, errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
