--- Times branch and bound against GLPK and HiGHS, records the result in chapters/data, and refreshes appendix D.
--- Run it from the top of the checkout, on a quiet machine, with glpsol and highs on the path:
---     build/halfspace run lua/tools/bench/integers.lua PROGRAMS [TABLES]
--- PROGRAMS is a folder of MPS files. TABLES is a folder of CSV files with a list of cases, selection.csv, whose
--- columns are dataset, response, predictors (joined by semicolons), features and outliers. Without it, the cases are
--- from the book's own tables. It takes a few minutes.
local big_m = require "halfspace.book.big_m"
local core = require "halfspace.core"
local dkjson = require "dkjson"
local hs = require "halfspace"
local record = require "tools.bench.record"
local system = require "halfspace.system"

local programs, tables = ...
assert(programs, "name a folder of MPS files")

local TIME_LIMIT, REPEATS, LONG, AGREEMENT = 60, 3, 2, 1e-6

---@type any[][]
local CASES = {
  { "stackloss", "stack.loss ~ .", 1, 0 },
  { "stackloss", "stack.loss ~ .", 3, 4 },
  { "stackloss", "stack.loss ~ .", 2, 4 },
  { "longley", "Employed ~ .", 3, 0 },
  { "phones", "calls ~ year", 1, 7 },
  { "starsCYG", "log.light ~ log.Te", 1, 4 },
}

local folder = record.first_line "mktemp -d"

--- The least time of a whole process, and what it printed.
---@param format string of a command
---@param ... string|integer
---@return number, string
local function timed(format, ...)
  local command, least = ("exec %s >%s/output"):format(format:format(...), system.quote(folder)), math.huge
  for _ = 1, REPEATS do
    local start = core.seconds()
    os.execute(command)
    least = math.min(least, core.seconds() - start)
    if least > LONG then
      break
    end
  end
  return tonumber(("%.3g"):format(least)) --[[@as number]], assert(system.read(folder .. "/output"))
end

---@param format string of the arguments
---@param ... string|integer
---@return table entry, number objective
local function ours(format, ...)
  local seconds, output = timed("%s %s --json --time-limit %d", record.program, format:format(...), TIME_LIMIT)
  local answer = dkjson.decode(output)
  return { seconds = seconds, nodes = answer.iterations, solved = answer.status == "optimal" }, answer.objective
end

--- Adds a peer's run. If both sides proved an optimum, they must agree.
---@param entry table
---@param objective number
---@param seconds number
---@param optimum? string
local function add_peer(entry, objective, seconds, optimum)
  local difference = optimum and entry.solved and math.abs(tonumber(optimum) - objective) or 0
  assert(difference <= AGREEMENT * (1 + math.abs(objective or 0)), entry.name .. ": proved answers disagree")
  entry.peers = entry.peers or {}
  table.insert(entry.peers, { seconds = seconds, solved = optimum ~= nil })
end

local entries = {}

for _, file in ipairs(system.list(programs, "^(.*%.mps.*)$")) do
  local path = system.quote(programs .. "/" .. file)
  local entry, objective = ours("solve %s", path)
  entry.set, entry.name = "programs", file:match "^[^.]*"
  for _, flags in ipairs { "", "--cuts --pcost" } do
    local seconds, output = timed("glpsol --freemps %s %s --tmlim %d", path, flags, TIME_LIMIT)
    add_peer(entry, objective, seconds, output:find "INTEGER OPTIMAL" and output:match ".*mip = +(%S+)")
  end
  entries[#entries + 1] = entry
end

if tables then
  CASES = {}
  for line in io.lines(tables .. "/selection.csv") do
    local name, response, predictors, K, H = line:match "^([^,]*),([^,]*),([^,]*),(%d+),(%d+)"
    CASES[#CASES + 1] = name and { name, response .. " ~ " .. predictors:gsub(";", " + "), tonumber(K), tonumber(H) }
  end
end

--- The big-M program, with each M twice what the answer turns out to need: better than a user could do.
---@param path string
---@param formula string
---@param K integer
---@param H integer
---@return hs.Program
local function favourable_program(path, formula, K, H)
  local data = hs.read_csv(path)
  local best = hs.fit(data, formula, { features = K, outliers = H, time_limit = TIME_LIMIT })
  local full = hs.fit(data, formula, { loss = "l1" })
  local limits = { features = K < #best.names - 1 and K or nil, outliers = H > 0 and H or nil, M = 0.0, M_beta = {} }
  for _, r in ipairs(best.residuals) do
    limits.M = math.max(limits.M, 2 * math.abs(r))
  end
  for j, beta in ipairs(best.beta) do
    limits.M_beta[j] = 2 * math.max(math.abs(beta), math.abs(full.coefficients[j] or 0))
  end
  return big_m(best.frame.X, best.frame.y, limits):program()
end

system.write(folder .. "/options", ("mip_rel_gap = 0\nthreads = 1\nlog_file = %s/log\n"):format(folder))
for _, case in ipairs(CASES) do
  local name, formula, K, H = table.unpack(case)
  local path, quoted = ("%s/%s.csv"):format(tables or "chapters/data", name), system.quote(folder)
  local words = system.quote(path) .. " " .. system.quote(formula)
  local entry, objective = ours("fit %s --features %d --outliers %d", words, K, H)
  entry.set, entry.name = "selection", ("%s, K = %d, H = %d"):format(name, K, H)
  hs.write(favourable_program(path, formula, K, H), folder .. "/big-m.mps")
  local seconds, output =
    timed("highs %s/big-m.mps --options_file %s/options --time_limit %d", quoted, quoted, TIME_LIMIT)
  add_peer(entry, objective, seconds, output:find "Status +Optimal" and output:match "Primal bound +(%S+)")
  entries[#entries + 1] = entry
end
record.output("rm -r " .. system.quote(folder))

local peers = record.first_line "glpsol --version":match "%S+$"
peers = ("GLPK %s, HiGHS %s"):format(peers, record.first_line "highs --version":match "version (%S+)")
record.save("integers", record.setting { peers = peers, time_limit = TIME_LIMIT, repeats = REPEATS }, entries)
