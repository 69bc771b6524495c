local hs = require "halfspace"
local model_frame = require("halfspace.frame").model_frame
local support = require "support"

local NA = 0 / 0
local DATA = {
  y = { 3, 1, 4, 1, 5, 9 },
  a = { 1, 2, 3, 4, 5, 6 },
  b = { 2, 0, 1, 8, 2, 8 },
  g = { "q", "p", "r", "p", "q", "r" },
  h = { "u", "u", "u", "v", "v", "v" },
}

local function read(contents)
  return hs.read_csv(support.file("t.csv", contents))
end

local function column(X, j)
  local values = {}
  for i = 1, #X do
    values[i] = X[i][j]
  end
  return values
end

local function refuses(data, formula, phrase, options)
  support.refuses(function()
    model_frame(data, formula, options)
  end, phrase)
end

describe("a formula", function()
  local from_r = { -- the column names of model.matrix
    ["y ~ ."] = "(Intercept)|a|b|gq|gr|hv",
    ["log(y) ~ . - g - 1"] = "a|b|hu|hv",
    ["y ~ 1"] = "(Intercept)",
    ["y ~ b:a + a + y"] = "(Intercept)|a|b:a",
    ["y ~ g * h"] = "(Intercept)|gq|gr|hv|gq:hv|gr:hv",
    ["y ~ 0 + g * h"] = "gp|gq|gr|hv|gq:hv|gr:hv",
    ["y ~ -1 + g:h"] = "gp:hu|gq:hu|gr:hu|gp:hv|gq:hv|gr:hv",
    ["y ~ g / a"] = "(Intercept)|gq|gr|gp:a|gq:a|gr:a",
    ["y ~ a + a:g"] = "(Intercept)|a|a:gq|a:gr",
    ["y ~ a %in% h"] = "(Intercept)|a:hu|a:hv",
    ["y ~ (a + b + h)^2 - a:b"] = "(Intercept)|a|b|hv|a:hv|b:hv",
    ["y ~ a - 0"] = "(Intercept)|a",
    ["y~I(a^2)+I(a*.50-b/100000)+I(a>2)"] = "(Intercept)|I(a^2)|I(a * 0.5 - b/1e+05)|I(a > 2)TRUE",
    ["y ~ factor(b)"] = "(Intercept)|factor(b)1|factor(b)2|factor(b)8",
    ["y ~ poly(a,2)"] = "(Intercept)|poly(a, 2)1|poly(a, 2)2",
  }
  for formula, names in pairs(from_r) do
    it("has R's coefficients for " .. formula, function()
      assert.equal(names, table.concat(model_frame(DATA, formula).names, "|"))
    end)
  end

  it("multiplies indicators and numbers", function()
    local frame = model_frame(DATA, "sqrt(y) ~ a * g")
    assert.same({ 1, 5, 1, 0, 5, 0 }, table.move(frame.X[5], 1, 6, 1, {}))
    assert.same({ 0, 0, 3, 0, 0, 6 }, column(frame.X, 6))
    assert.same({ "sqrt(y)", 3, { "a", "g" }, true }, { frame.response, frame.y[6], frame.predictors, frame.intercept })
  end)

  it("does arithmetic with R's precedence", function()
    local at_three = {
      ["-a^2"] = -9, ["2^-a * 8"] = 1, ["2^a^2"] = 512, ["a - 1 - 1"] = 1, ["-a %% 2"] = 1, ["7 %/% a"] = 2,
      ["cos(pi * a)"] = -1, ["log(16, base = a + 1)"] = 2, ["pmax(a - 4, 0)"] = 0, ["(g == 'r') * a"] = 3,
    }
    for expression, value in pairs(at_three) do
      support.near(model_frame(DATA, "y ~ I(" .. expression .. ")").X[3][2], value, 1e-15)
    end
  end)

  it("makes orthonormal polynomials that carry over to new data", function()
    local frame = model_frame({ x = { 2001, 2002, 2003 }, y = { 0, 0, 0 } }, "y ~ poly(x, 2) - 1")
    support.near(column(frame.X, 1), { -(0.5 ^ 0.5), 0, 0.5 ^ 0.5 })
    support.near(column(frame.X, 2), { 6 ^ -0.5, -2 * 6 ^ -0.5, 6 ^ -0.5 })
    support.near(frame:design({ x = { 2004 } })[1][2], 10 * 6 ^ -0.5)
  end)

  it("takes names in any script, and in backticks", function()
    local data = { ["价格"] = { 1, 2 }, ["größe"] = { 3, 4 }, ["a (m)"] = { 5, 6 }, pi = { 7, 8 } }
    local frame = model_frame(data, "价格 ~ `größe` + `a (m)` + pi")
    assert.same({ "(Intercept)", "größe", "`a (m)`", "pi" }, frame.names)
    assert.equal(8, frame.X[2][4])
  end)

  it("calls the user's functions, on complete rows only", function()
    local function hinge(x, knot)
      assert(x == x)
      return math.max(x - knot, 0)
    end
    local options = { functions = { hinge = hinge, void = function() end } }
    assert.same({ 0, 3 }, column(model_frame({ x = { 1, NA, 5 }, y = { 1, 2, 3 } }, "y ~ hinge(x, 2)", options).X, 2))
    refuses(DATA, "y ~ void(a)", "row 1: void must return a number", options)
  end)

  it("is refused with the cause", function()
    for formula, phrase in pairs {
      ["y"] = "expected '~'",
      ["~ a"] = "the response first",
      ["y ~ a +"] = "at its end",
      ["y ~ a b"] = "at 'b'",
      ["y ~ (a"] = "expected ')'",
      ["y ~ `a"] = "never closed",
      ["y ~ 0"] = "nothing to fit",
      ["y ~ 2 * a"] = "inside I()",
      ["y ~ a^0.5"] = "write I(a^0.5)",
      ["y ~ a + a^2"] = "write I(a^2)",
      ["y ~ 1 / a"] = "I(1/a)",
      ["y ~ I(0 < a < 3)"] = "cannot be chained",
      ["y ~ A"] = "did you mean 'a'?",
      ["y ~ . - z"] = "no column 'z'",
      ["y ~ lgo(a)"] = "did you mean 'log'?",
      ["y ~ os.exit(a)"] = "unknown function 'os.exit'",
      ["y ~ sin(a, b)"] = "wrong arguments",
      ["y ~ log(g)"] = "'g' is text",
      ["y ~ I(2)"] = "is a constant",
      ["y ~ log(b)"] = "row 2: 'log(b)' is infinite where 'b' is 0",
      ["y ~ I(sqrt(b - 1) > 0)"] = "row 2: 'I(sqrt(b - 1) > 0)' is undefined",
      ["y ~ I(1e200 * a):I(1e200 * b)"] = "overflows",
      ["y ~ poly(b, 4)"] = "distinct values",
      ["g ~ a"] = "the response must be a number, not 'q'",
      ["y ~ " .. ("("):rep(60) .. "a"] = "nested more than 50 deep",
      ["y ~ a" .. ("+a"):rep(25000)] = "longer than 50000 bytes",
    } do
      refuses(DATA, formula, phrase)
    end
  end)

  it("prints in backticks what it could not read without them", function()
    local data = { y = DATA.y, ["a\u{2212}b"] = DATA.a, ["größe"] = DATA.b }
    assert.same({ "`a\u{2212}b`", "größe" }, model_frame(data, "y ~ . - 1").names)
    assert.same({ "`+`(a, b)" }, model_frame(DATA, "y ~ `+`(a, b) - 1").names)
  end)

  it("may be as long as the limit allows, but not expand past it", function()
    assert.equal(24000, model_frame(DATA, "y ~ I(" .. ("a"):rep(24000, "+") .. ")").X[1][2])
    local wide = { y = { 1 } }
    for j = 1, 40 do
      wide["x" .. j] = { j }
    end
    assert.equal(1 + 40 + 780, #model_frame(wide, "y ~ .^2").names)
    refuses(wide, "y ~ .^40", "too many terms")
    refuses(wide, "y ~ " .. (".^2"):rep(200, "+"), "to multiply out in 500000 steps")
  end)

  it("may subtract many columns from many", function()
    local wide, unwanted = { y = { 1 } }, {}
    for j = 1, 2000 do
      wide["x" .. j], unwanted[j] = { j }, " - x" .. j
    end
    assert.same({ "(Intercept)", "x1" }, model_frame(wide, "y ~ ." .. table.concat(unwanted, "", 2)).names)
    assert.same({ "b" }, model_frame(DATA, "y ~ a + b - a - 0 - 1").names)
    assert.same({ "(Intercept)", "b" }, model_frame(DATA, "y ~ -a - 1 - (a - 1) + b").names)
  end)

  it("is refused for its size before any column is computed", function()
    local calls = 0
    local function f(x)
      calls = calls + 1
      return x
    end
    local formula = "y ~ f(a) + poly(f(a), 30):poly(f(b), 30):poly(f(a + b), 30)"
    refuses(DATA, formula, "more than 5000 coefficients", { functions = { f = f } })
    assert.equal(0, calls)
  end)
end)

describe("a model frame", function()
  it("drops a row only for a gap in a column that is used", function()
    local data = read "x,g,z,y\n1,a,,1\n,b,1,2\n\n3,NA,oops,3\n4,c,1,4\n5,a,1,5\n"
    local frame = model_frame(data, "y ~ . - z")
    assert.same({ { 1, 4, 5 }, 2, 6 }, { frame.rows:list(), frame.dropped, frame.line(4) })
    assert.same({ "(Intercept)", "x", "gc" }, frame.names)
    refuses(data, "y ~ z", "line 5, column 'z': 'oops' is not a number")
    assert.same({ "(Intercept)", "factor(z)oops" }, model_frame(data, "y ~ factor(z)").names)
  end)

  it("builds poly() from every row that has an x, as R does", function()
    local data = { x = { 1, 2, 4, 7, 8, 12, 13, NA }, y = { 2, NA, 3, 7, 6, 15, 1, 5 } }
    local fit = hs.fit(data, "y ~ poly(x, 2)", { loss = "l2", weights = { 1, 1, 1, 1, 1, 1, 0, 1 } })
    support.near(fit.beta, { 7.49314066909, 14.63845666452, 4.02315241002 })
  end)

  it("leaves out rows of weight zero, whatever they hold", function()
    local frame = model_frame(DATA, "y ~ log(b)", { weights = { 1, 0, 2, NA, 3, 4 } })
    assert.same({ { 1, 3, 5, 6 }, { 1, 2, 3, 4 }, 1 }, { frame.rows:list(), frame.weights:list(), frame.dropped })
    local data = hs.read_csv "tests/data/fit/zero_weights.csv"
    assert.same(model_frame(data, "y_kept ~ x").y:list(), model_frame(data, "y ~ x", { weights = "w" }).y:list())
    refuses(DATA, "y ~ a", "row 2: a weight cannot be -1", { weights = { 1, -1, 1, 1, 1, 1 } })
    refuses(DATA, "y ~ a", "2 weights for 6 rows", { weights = { 1, 1 } })
    refuses(DATA, "y ~ a", "every weight or count is zero", { weights = { 0, 0, 0, 0, 0, 0 } })
  end)

  it("takes TRUE and FALSE as a factor, and in arithmetic as 1 and 0", function()
    local frame = model_frame(read "t,x\ntrue,2\nFALSE,3\n", "t ~ I(t * x) + t:x")
    assert.same({ { 1, 0 }, { 2, 0 } }, { frame.y:list(), column(frame.X, 2) })
    assert.equal("tTRUE", model_frame({ t = { true, false }, y = { 1, 2 } }, "y ~ t").names[2])
  end)

  it("questions text that is unlikely to be a factor", function()
    for _, twin in ipairs { "Café", "café.", "ｃａｆé", "cafe\u{301}" } do
      local data = { g = { "café", "tea", twin }, y = { 1, 2, 3 } }
      refuses(data, "y ~ g", "may be one category")
      assert.equal(3, #model_frame(data, "y ~ factor(g)").names)
    end
    refuses({ g = { "a", "b", "c", "d", "e", "f" }, y = DATA.y }, "y ~ .", "no two rows have the same")
    refuses({ g = { "a", "a" }, y = { 1, 2 } }, "y ~ .", "'g' is 'a' in every row")
    local many = {}
    for i = 1, 1001 do
      many[i] = i
    end
    refuses({ g = many, y = many }, "y ~ factor(g)", "more than 1000 categories")
  end)

  it("refuses data that cannot be fitted", function()
    refuses(read "x,y\n1,2\n-Inf,3\n", "y ~ x", "line 3, column 'x': the value is infinite")
    refuses(read "x,z,y\n1,,2\n2,,3\n", "y ~ .", "column 'z' has no values")
    refuses({ x = {}, y = {} }, "y ~ x", "it is empty")
    refuses({ x = { 1 }, y = { 1, 2 } }, "y ~ x", "column 'x' has 1 row, but the table has 2")
    refuses({ x = { 1, "2" }, y = { 1, 2 } }, "y ~ x", "row 2, column 'x': this is a string")
    refuses({ { 1, 2 } }, "y ~ x", "columns with names")
  end)

  it("gives new data the same columns", function()
    local frame = model_frame(DATA, "y ~ g + factor(b) + a")
    local X, rows = frame:design(read "a,b,g\n,1,p\n7,8,r\n")
    assert.same({ { 2 }, { 1, 0, 1, 0, 0, 1, 7 } }, { rows:list(), table.move(X[1], 1, 7, 1, {}) })
    support.refuses(function()
      frame:design { a = { 1 }, b = { 1 }, g = { "s" } }
    end, "'s' was not a level of 'g'")
    support.refuses(function()
      frame:design { a = { "one" }, b = { 1 }, g = { "p" } }
    end, "the fit had numbers here")
  end)

  it("counts new dates in the unit of the old", function()
    local frame = model_frame(read "d,y\n1970-01-01,1\n1970-01-03,2\n", "y ~ d")
    assert.same({ "'d' counts days from 1970-01-01" }, frame.notes)
    assert.equal(1.5, frame:design(read "d\n1970-01-02 12:00\n")[1][2])
  end)

  it("lets its table be collected", function()
    local held = setmetatable({ hs.dataset "engel" }, { __mode = "v" })
    collectgarbage "stop"
    local frame = model_frame(held[1], "foodexp ~ income")
    held[2] = held[1].income
    collectgarbage "restart"
    collectgarbage()
    assert.same({ 235 }, { #frame.y, held[1], held[2] })
  end)
end)
