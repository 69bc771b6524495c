--- The files that we write, as GLPK, CLP, CBC and HiGHS read them.
local hs = require "halfspace"
local support = require "support"

local huge = math.huge

--- Debian has no HiGHS. `make bench` and .ci/run fetch it into this folder.
local WITH_PEERS = 'PATH="$PATH:${XDG_CACHE_HOME:-$HOME/.cache}/halfspace/peers/bin"; '

-- Each gives the optimum, or "infeasible".

local function glpsol(file)
  local answer = support.file "answer"
  local format = file:find "%.lp$" and "--lp" or "--freemps"
  local run = support.shell(("glpsol %s %s -w %s"):format(format, support.quote(file), support.quote(answer)))
  assert.equal(0, run.code, run.stdout)
  if run.stdout:find "HAS NO %u* ?FEASIBLE SOLUTION" then
    return "infeasible"
  end
  local solution = support.read(answer)
  assert.matches("OPTIMAL", solution)
  return tonumber(solution:match "\ns [^\n]* (%S+)\n")
end

local function coin(command)
  return function(file)
    local said = support.shell(("%s %s -solve"):format(command, support.quote(file))).stdout
    local optimum = said:match "\nObjective value: +(%S+)" or said:match "\nOptimal objective (%S+)"
    return assert(tonumber(optimum) or said:find "infeasible" and "infeasible", said)
  end
end

local function highs(file)
  local folder, name = file:match "^(.*)/(.*)$" -- it leaves a log where it runs
  local said = support.shell(WITH_PEERS .. ("cd %s && highs %s"):format(support.quote(folder), name)).stdout
  local optimum = said:match "\nObjective value +: +(%S+)" or said:match "\n +Primal bound +(%S+)"
  return said:find "tatus[ :]+Infeasible" and "infeasible" or assert(tonumber(optimum), said)
end

local function assert_optimum(peer, lp, optimum)
  for suffix, sign in pairs { mps = lp.maximize and -1 or 1, lp = 1 } do
    local file = support.file("p." .. suffix)
    hs.write(lp, file)
    if optimum == "infeasible" then
      assert.equal(optimum, peer(file))
    else
      support.near(peer(file), sign * optimum, 1e-8)
    end
  end
end

-- Each column is held by one bound, its own or a row's, so the optimum is a sum:
-- 100 + (-1.1) - 2 (1.3) + 3 (-5) - 4 (-2) + 5 (-7) + 6 (1/3) - 7 (6) + 0.
local function awkward(sign)
  local entries = { { 1, 1, 1 }, { 2, 2, 1 }, { 3, 7, 1 }, { 5, 1, 1 } }
  return hs.lp {
    c = { sign, -2 * sign, 3 * sign, -4 * sign, 5 * sign, 6 * sign, -7 * sign, 0 },
    constant = 100 * sign,
    maximize = sign < 0,
    A = { rows = 5, columns = 8, entries = entries },
    lower = { -huge, -huge, -5, -huge, -7, 1 / 3, 0, 0 },
    upper = { huge, huge, -1, -2, huge, 1 / 3, huge, huge },
    row_lower = { -1.1, -1.1, 2, -1, -huge },
    row_upper = { 1.3, 1.3, 6, 1, huge },
    column_names = { "a b", "a_b", "1", "free", "x[1]", "größe", ("long"):rep(99), "e1" },
    row_names = { "obj", "s.t.", "RHS", "$", "unbounded" },
  }
end

--- Every name is a column and a row. Half the columns stop at their own bounds and half at their
--- rows', so a bound that is lost changes the optimum.
local function assert_names_survive(peer, names, integer)
  local n, c, entries, upper, row_upper, optimum = #names, {}, {}, {}, {}, 0
  for j = 1, n do
    c[j], entries[j], upper[j], row_upper[j] = -j, { j, j, 1 }, 3 + j % 2, 4 - j % 2
    optimum = optimum - 3 * j
  end
  local spec = { c = c, A = { rows = n, columns = n, entries = entries }, integer = integer, row_lower = 1 }
  spec.column_names, spec.row_names = names, names
  for _, bounds in ipairs { { upper, row_upper }, { row_upper, upper } } do
    spec.upper, spec.row_upper = table.unpack(bounds)
    assert_optimum(peer, hs.lp(spec), optimum)
  end
end

local KEYWORDS = [[
  name objsense objname rows columns rhs rhs_2 ranges rng bounds bnd bnd_2 endata quadobj qmatrix qsection qcmatrix
  csection sos sets indicators delayedrows modelcuts usercuts gencons pwlobj marker 'marker' 'intorg' free program
  max min maximize minimize maximum minimum st s.t. st. subject such to that bound gen general generals int integer
  integers bin binary binaries semi semis end inf infinity inflow nan nanometres nan(1) e e1 s1 n up fr obj constant
]]

---@param peer fun(file: string): number|string
local function check_linear(peer)
  it("reads a constant, ranges, odd bounds, odd names, and empty rows and columns", function()
    assert_optimum(peer, awkward(1), 14.3)
  end)

  it("reads a maximisation, which in MPS is negated", function()
    assert_optimum(peer, awkward(-1), -14.3)
  end)

  it("reads a program with no rows", function()
    assert_optimum(peer, hs.lp { c = { -1, 2 }, upper = 3 }, -3)
  end)

  it("reads rows and columns that are named after their keywords", function()
    local names = {}
    for word in (KEYWORDS .. KEYWORDS:upper()):gmatch "%S+" do
      names[#names + 1] = word
    end
    assert_names_survive(peer, names, false)
    assert_names_survive(peer, names, true)
  end)

  it("reads names made of any characters", function()
    local names, seen = {}, {}
    math.randomseed(13)
    while #names < 300 do
      local name = ("."):rep(math.random(6)):gsub(".", function()
        return string.char(math.random(32, 126))
      end)
      names[#names + 1], seen[name] = not seen[name] and name or nil, true
    end
    assert_names_survive(peer, names, false)
    assert_names_survive(peer, names, true)
  end)

  it("reads integer columns, with or without an upper bound", function()
    local lp = hs.read(support.file("a.lp", "max\n x + y + z\nst\n 2 x <= 7\n 2 y <= 1\nbin\n z\ngen\n x\nend"))
    assert_optimum(peer, lp, 4.5)
  end)

  it("reads integer columns with fractional bounds", function()
    local lower, upper = { -2.5, -huge, 1e-9, 0, -0.5 }, { huge, -0.5, 4, 0.3 / 0.1, 0.5 }
    local lp = hs.lp { c = { 1, -10, 100, -1000, 7 }, lower = lower, upper = upper, integer = true }
    assert_optimum(peer, lp, -2 + 10 + 100 - 3000)
  end)

  it("finds that bounds leave a column no value", function()
    assert_optimum(peer, hs.lp { c = { 1 }, lower = 0.2, upper = 0.8, integer = true }, "infeasible")
    assert_optimum(peer, hs.lp { c = { 1 }, upper = -1 }, "infeasible")
  end)
end

local function check_quadratic(peer, name)
  it("reads a quadratic objective from " .. name, function()
    local file = support.file(name)
    hs.write(hs.lp { c = { -3, -3 }, Q = { { 2, 1 }, { 1, 2 } }, A = { { 1, 1 } }, b = { 1 } }, file)
    support.near(peer(file), -2.25, 1e-6)
  end)
end

describe("GLPK", function()
  check_linear(glpsol)
end)

describe("CBC", function()
  check_linear(coin "cbc")
end)

describe("CLP", function()
  check_quadratic(coin "clp", "q.mps")
end)

describe("HiGHS", function()
  if support.shell(WITH_PEERS .. "command -v highs").code ~= 0 then
    return pending "is not installed"
  end
  check_linear(highs)
  check_quadratic(highs, "q.mps")
  check_quadratic(highs, "q.lp")
end)
