local examples = require "halfspace.examples"
local hs = require "halfspace"
local support = require "support"

local INF = math.huge

local function general()
  return hs.lp {
    maximize = true,
    constant = 7,
    c = { 1, 2, 3 },
    A = { { 1, 1, 1 }, { 1, -1, 0 } },
    row_lower = { 2, -6 },
    row_upper = { 8, INF },
    lower = { -INF, -INF, 1 },
    upper = { INF, 3, 5 },
  }
end

describe("a program", function()
  it("is in standard form unless told otherwise", function()
    local lp = hs.lp { c = { -1, 0.5 }, A = { { 1, -2 } }, b = { 4 } }
    assert.equal("minimise    -x1 + 0.5 x2\nsubject to  r1: x1 - 2 x2 = 4\n            x1, x2 >= 0", tostring(lp))
  end)

  it("can be rebuilt from its data", function()
    assert.equal(tostring(general()), tostring(hs.lp(general():data())))
  end)

  it("has an objective with a constant and a Q", function()
    assert.equal(7 + 3 + 9, hs.lp { c = { 1 }, Q = { { 2 } }, constant = 7 }:objective { 3 })
  end)

  it("gets a proof back from each of its forms", function()
    for _, form in ipairs { "standard_form", "equality_form", "scaled" } do
      local lp = general()
      local converted = lp[form](lp)
      lp = nil -- luacheck: ignore 311
      collectgarbage()
      local back = converted:recover(hs.solve(converted))
      support.near(back.x, { 0, 3, 5 }, 1e-7)
      support.near(back.objective, 28, 1e-7)
      assert.equal("optimal", general():check(back).status)
    end
  end)

  it("has a dual with the same value", function()
    support.near(hs.solve(general():dual()).objective, 28, 1e-7)
  end)

  it("judges claims", function()
    local lp, y = examples.pentagon(), { 0, -4 / 3, -1 / 3 }
    assert.equal("optimal", lp:check({ x = { 6, 2 }, duals = y }).status)
    assert.equal("undecided", lp:check({ x = { 2, 4 }, duals = y }).status)
    assert.equal("undecided", lp:check({ farkas = y }).status)
    assert.equal("undecided", lp:check({ x = { 0, 0 }, ray = { 1, 1 } }).status)
    support.refuses(function()
      lp:check { x = { 6, 2 } }
    end, "x and duals")
  end)

  it("averages a Q that is symmetric but for rounding, in any units", function()
    for _, unit in ipairs { 1e-9, 1, 1e9 } do
      local function program(upper, lower)
        return hs.lp { c = { -3, -3 * unit }, Q = { { 2, upper * unit }, { lower * unit, 2 * unit ^ 2 } } }
      end
      support.near(hs.solve(program(1 + 1e-15, 1)).objective, -3, 1e-12)
      support.near(hs.solve(program(1e-17, 0)).objective, -4.5, 1e-12)
      support.refuses(function()
        program(1.001, 1)
      end, "symmetric")
    end
  end)

  it("refuses bad data, naming the cause", function()
    for phrase, spec in pairs {
      ["c are missing"] = {},
      ["did you mean 'maximize'"] = { c = { 1 }, maximise = true },
      ["b has 2 entries, but A has 1"] = { c = { 1 }, A = { { 1 } }, b = { 1, 2 } },
      ["need a right-hand side"] = { c = { 1 }, A = { { 1 } } },
      ["not both"] = { c = { 1 }, A = { { 1 } }, b = { 1 }, row_lower = 0 },
      ["a relation cannot be '<'"] = { c = { 1 }, A = { { 1 } }, b = { 1 }, relations = "<" },
      ["x2"] = { c = { 1, 0 / 0 } },
      ["symmetric"] = { c = { 1, 1 }, Q = { { 1, 2 }, { 0, 1 } } },
    } do
      support.refuses(function()
        hs.lp(spec)
      end, phrase)
    end
  end)
end)
