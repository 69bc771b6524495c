local hs = require "halfspace"
local support = require "support"

local LOSSES = { { loss = "l2" }, { loss = "l1" }, { tau = 0.3 }, { M = 0.5 }, {} }

local with = require("halfspace.check").merged

local function sample(n)
  local random, data = hs.random(5), { x = {}, z = {}, g = {}, y = {} }
  for k = 1, n do
    data.x[k], data.z[k] = random:uniform(0, 3), random:normal()
    data.g[k] = k == 1 and "rare" or k % 2 == 0 and "a" or "b"
    data.y[k] = data.x[k] ^ 2 + random:normal()
  end
  return data
end

describe("a penalised fit", function()
  it("shrinks orthogonal columns by the textbook formulas", function()
    local data = { a = { -1, -1, 1, 1 }, b = { -10, 10, -10, 10 }, y = { 1, 5, 9, 9 } }
    local fit = hs.fit(data, "y ~ a + b", { loss = "l2", lasso = 12, ridge = 2 })
    support.near({ fit.beta[1], fit.beta[2], fit.penalty, fit.objective }, { 6, 1, 14, 38 }, 1e-13)
    assert.equal(0, fit.coefficients.b)
    local raw = hs.fit(data, "y ~ a + b", { loss = "l2", lasso = 12, standardize = false })
    support.near(raw.beta:list(), { 6, 1.5, 0.085 }, 1e-13)
  end)

  it("is, for L1 and a lasso, a weighted L1 fit with more rows", function()
    local X, y = { { 1, 0, 3 }, { 1, 1, 1 }, { 1, 2, 4 }, { 1, 3, 1 }, { 1, 4, 5 } }, { 1, 4, 4, 18, 8 }
    local fit = hs.fit(X, y, { loss = "l1", lasso = 1.5, standardize = false })
    X[6], X[7], y[6], y[7] = { 0, 1, 0 }, { 0, 0, 1 }, 0, 0
    support.near(fit.objective, hs.fit(X, y, { loss = "l1", weights = { 1, 1, 1, 1, 1, 1.5, 1.5 } }).objective, 1e-13)
  end)

  it("ignores origins and units, and takes a count as a repeated row", function()
    local data, moved, counts = sample(30), sample(30), {}
    for k = 1, 31 do
      local from = k == 31 and 1 or k
      moved.x[k], moved.z[k], moved.y[k] = 1e4 + data.x[from], 1e-9 * data.z[from], data.y[from]
      counts[from] = (counts[from] or 0) + 1
    end
    moved.g = nil
    for _, loss in ipairs(LOSSES) do
      local options = with(loss, { lasso = 0.5, ridge = 0.5 })
      local fit = hs.fit(moved, "y ~ x + z", options)
      local weighted = hs.fit(data, "y ~ x + z", with(options, { counts = counts }))
      assert.equal("optimal", fit.status)
      support.near({ fit.beta[2], fit.beta[3] * 1e-9 }, { weighted.beta[2], weighted.beta[3] }, 1e-9)
    end
  end)

  it("under a robust loss ignores the size of a lie", function()
    for _, loss in ipairs { table.unpack(LOSSES, 2) } do
      local data, options = sample(30), with(loss, { lasso = 1, ridge = 1 })
      data.y[3] = 100
      local mild = hs.fit(data, "y ~ x + z", options)
      data.y[3] = 1e14
      support.near(hs.fit(data, "y ~ x + z", options).beta:list(), mild.beta:list(), 1e-9)
    end
  end)

  it("takes Huber's scale from its own residuals, and tends to the plain fit", function()
    local data = sample(31)
    local fit, sizes = hs.fit(data, "y ~ x + z", { lasso = 20 }), {}
    for k, r in ipairs(fit.residuals) do
      sizes[k] = math.abs(r)
    end
    table.sort(sizes)
    support.near({ fit.scale, fit.M }, { sizes[16] / 0.6745, 1.345 * fit.scale }, 1e-10)
    support.near(hs.fit(data, "y ~ x + z", { lasso = 1e-9 }).beta:list(), hs.fit(data, "y ~ x + z").beta:list(), 1e-8)
  end)

  it("fits a constant response, a single row and a lone intercept", function()
    for _, loss in ipairs(LOSSES) do
      for _, data in ipairs { { x = { 1, 2, 3 }, y = { 7, 7, 7 } }, { x = { 1 }, y = { 7 } } } do
        local fit = hs.fit(data, "y ~ x", with(loss, { ridge = 1 }))
        assert.same({ "optimal", true, 7, 0 }, { fit.status, fit.perfect, fit.beta[1], fit.beta[2] })
      end
      assert.equal("optimal", hs.fit(sample(9), "y ~ 1", with(loss, { lasso = "cv", cv = 3 })).status)
    end
  end)

  it("claims no optimum that rounding hides", function()
    local data = sample(100)
    local least = hs.fit(data, "y ~ poly(x, 14)", { loss = "l2" }).objective
    local fit = hs.fit(data, "y ~ poly(x, 14, raw = TRUE)", { loss = "l2", lasso = 1e-20 })
    assert.is_true(fit.status == "undecided" or fit.objective < least * (1 + 1e-6))
  end)

  it("stops at a limit", function()
    for _, loss in ipairs(LOSSES) do
      local options = with(loss, { lasso = 0.01, max_iterations = 1 })
      assert.equal("limit", hs.fit(sample(30), "y ~ poly(x, 5) + z", options).status)
    end
  end)

  it("names the function that was called when an option is wrong", function()
    local data = { x = { 1, 2, 3 }, y = { 1, 3, 2 } }
    for _, name in ipairs { "path", "cross_validate" } do
      local call, caller = hs[name], "hs." .. name
      support.refuses(function() call(data, "y ~ x", { los = "l1" }) end, caller .. ": unknown option 'los'")
      support.refuses(function() call(data, "y ~ x", { loss = "l3" }) end, caller .. ": loss cannot be 'l3'")
      support.refuses(function() call(data, "y ~ x", { loss = "l1", M = 1 }) end, "M belongs to the huber loss")
      support.refuses(function() call(data) end, caller .. " needs a table and a formula")
    end
  end)

  it("refuses what it cannot do", function()
    for phrase, options in pairs {
      ["linf takes no penalty"] = { loss = "linf", lasso = 1 },
      ["not negative"] = { ridge = -1 },
      ["or cv, not 'best'"] = { lasso = "best" },
      ["one penalty at a time"] = { lasso = "cv", ridge = "cv" },
      ["only l1 and quantile with a lasso"] = { loss = "l1", ridge = 1, method = "dual-simplex" },
      ["qr takes no penalty"] = { loss = "l2", ridge = 1, method = "qr" },
      ["from 2 to the 12 rows"] = { cv = 13 },
      ["2 labels for 12 rows"] = { cv = { 1, 2 } },
      ["number 2 is 0"] = { lasso = "cv", lambdas = { 1, 0 } },
      ["give M"] = { cv = 3, score = "huber" },
    } do
      support.refuses(function()
        hs.fit(sample(12), "y ~ x", options)
      end, phrase)
    end
    support.refuses(function()
      hs.fit({ x = { 1, 2, 3, 4, 5 }, y = { 0, 0, 0, 0, 3 } }, "y ~ x", { lasso = 1 })
    end, "scale would be zero")
  end)
end)

describe("hs.path", function()
  it("starts with nothing, and agrees with fits made one at a time", function()
    local data = sample(25)
    for _, loss in ipairs(LOSSES) do
      local path = hs.path(data, "y ~ .", with(loss, { lambdas = 8 }))
      assert.same({ "optimal", 8, 0, 4 }, { path.status, #path, path[1].nonzero, path[8].nonzero })
      support.near(path[4].objective, hs.fit(data, "y ~ .", with(loss, { lasso = path[4].lambda })).objective, 1e-9)
    end
    local ridge = hs.path(data, "y ~ .", { vary = "ridge", lasso = 0.1, lambdas = { 1, 10 } })
    assert.same({ 10, 0.1 }, { ridge[1].ridge, ridge[1].lasso })
    assert.matches("nonzero", tostring(ridge))
    assert.equal(1, #ridge:figure():drawing().panels)
  end)
end)

describe("cross-validation", function()
  it("leaving out one row at a time, gives the PRESS statistic", function()
    local x, y, press = { 1, 2, 3, 4, 10 }, { 2, 1, 5, 4, 8 }, 0
    for k, r in ipairs(hs.fit({ x = x, y = y }, "y ~ x", { loss = "l2" }).residuals) do
      press = press + (r / (1 - 1 / 5 - (x[k] - 4) ^ 2 / 50)) ^ 2
    end
    local scored = hs.cross_validate({ x = x, y = y }, "y ~ x", { loss = "l2" })
    support.near(scored.error, press / 5, 1e-12)
    assert.matches("5%-fold", tostring(scored))
    assert.equal(1, #scored:figure():drawing().panels)
  end)

  it("stops between folds at the time limit, though least squares itself never looks at the clock", function()
    local scored = hs.cross_validate(sample(100), "y ~ x", { loss = "l2", cv = 100, time_limit = 1e-9 })
    assert.equal("limit", scored.status)
    assert.is_true(#scored.folds >= 2 and #scored.folds <= 8 and scored.std_error > 0)
    assert.matches("100%-fold.*stopped early", tostring(scored))
  end)

  it("lets nothing of the held-out rows reach a fold's fit", function()
    local formula = "y ~ poly(x, 4) + z + g"
    for _, loss in ipairs(LOSSES) do
      local data, options = sample(30), with(loss, { lasso = "cv", ridge = 0.1, lambdas = { 3, 0.3 }, cv = 3 })
      local before = hs.cross_validate(data, formula, options).folds
      for _, row in ipairs(before[1].rows) do
        data.x[row], data.z[row], data.y[row] = data.x[row] + 5, 100 * data.z[row], 50
      end
      local after = hs.cross_validate(data, formula, options).folds
      for k = 1, 2 do
        support.near(after[1].fits[k].beta:list(), before[1].fits[k].beta:list(), 1e-12)
        support.near(after[1].fits[k].M or 0, before[1].fits[k].M or 0, 1e-12)
        assert.not_equal(before[2].fits[k].objective, after[2].fits[k].objective)
      end
    end
  end)

  it("scores a fold as a separate fit and prediction would", function()
    local data, labels = sample(30), {}
    data.x[7] = 0 / 0
    for k = 1, 30 do
      labels[k] = k <= 10 and "early" or "late"
    end
    local late = { x = { table.unpack(data.x, 11) }, y = { table.unpack(data.y, 11) } }
    local fold = hs.cross_validate(data, "y ~ poly(x, 3)", { lasso = 2.9, cv = labels }).folds[1]
    local predicted, sum = hs.fit(late, "y ~ poly(x, 3)", { lasso = 2 }):predict(data), 0
    for _, row in ipairs(fold.rows) do
      sum = sum + math.abs(data.y[row] - predicted[row])
    end
    support.near({ #fold.rows, fold.errors[1] }, { 9, sum / 9 }, 1e-9)
  end)

  it("refuses the rows of a matrix as labels, which would each make a fold", function()
    support.refuses(function()
      hs.cross_validate(sample(4), "y ~ x", { cv = hs.matrix { { 1 }, { 1 }, { 2 }, { 2 } } })
    end, "no label for row 1")
  end)

  it("gives a fold's fit its prices, even if they are zero", function()
    local fit = hs.cross_validate(sample(30), "y ~ x", { cv = 3 }).folds[1].fits[1]
    assert.same({ 0, 0, 0 }, { fit.lasso, fit.ridge, fit.penalty })
  end)

  it("takes the largest λ of those that give the same fits", function()
    for seed = 1, 8 do
      local random, data = hs.random(seed), { x = {}, y = {} }
      for k = 1, 60 do
        data.x[k] = random:normal()
        data.y[k] = 1 + 2 * data.x[k] + (k % 4 == 0 and random:normal() or 0)
      end
      local options = { loss = "l1", lasso = "cv", cv = 3, lambdas = { 8, 4, 2, 1, 0.5 } }
      assert.equal(8, hs.cross_validate(data, "y ~ x", options).best)
    end
  end)

  it("is seeded, and hands its choice to the fit", function()
    local data, options = sample(40), { loss = "l2", lasso = "cv", cv = 5 }
    local fit = hs.fit(data, "y ~ poly(x, 6) + z", options)
    local cautious = hs.fit(data, "y ~ poly(x, 6) + z", with(options, { rule = "one-se" }))
    local other = hs.fit(data, "y ~ poly(x, 6) + z", with(options, { seed = 2 }))
    assert.same(fit.validation.errors, cautious.validation.errors)
    assert.not_same(fit.validation.errors, other.validation.errors)
    assert.same({ fit.validation.best, fit.validation.one_se }, { fit.lasso, cautious.lasso })
    assert.equal(math.min(table.unpack(fit.validation.errors)), fit.validation:json().error)
    assert.is_true(cautious.lasso > fit.lasso and cautious.coefficients.z == 0)
  end)

  it("refuses a polynomial that a fold cannot determine", function()
    support.refuses(function()
      hs.cross_validate({ x = { 1, 2, 2, 3, 4 }, y = { 1, 3, 2, 5, 4 } }, "y ~ poly(x, 3)", { ridge = 1 })
    end, "too few distinct values")
  end)
end)

describe("hs.split", function()
  it("deals every row to one side, the same way for a table and a matrix", function()
    local data = { id = { 1, 2, 3, 4, 5, 6, 7, 8 }, flag = { true, true, false, true, true, false, true, true } }
    local train, test = hs.split(data, { seed = 3 })
    local all = table.move(test.id, 1, 2, 7, { table.unpack(train.id) })
    table.sort(all)
    assert.same(data.id, all)
    assert.equal(data.flag[test.id[1]], test.flag[1])
    local _, _, X, y = hs.split(hs.random(1):matrix(8, 2), data.id, { seed = 3, test = 2 })
    assert.same({ test.id, hs.random(1):matrix(8, 2):at(y[2], 2) }, { y, X:at(2, 2) })
    support.refuses(function()
      hs.split(data, { test = 8 })
    end, "divides the 8 rows")
  end)

  it("keeps what a file's columns mean, and the lines of its messages", function()
    local lines = "day,size,y\n03/04/2020,1,1\n13/04/2020,big,2\n05/04/2020,3,4\n06/04/2020,1,3\n"
    local data = hs.read_csv(support.file("days.csv", lines))
    for _, part in ipairs { hs.split(data, { test = 0.5 }) } do
      assert.is_true(#part == 2 and part.day[1] >= data.day[1] and part.day[2] <= data.day[2])
      assert.equal(2, hs.fit(part, "y ~ day", { loss = "l2" }).rank)
      support.refuses(function()
        hs.fit(part, "y ~ size")
      end, "line 3")
    end
  end)
end)

describe("a lasso on many rows", function()
  it("is screened to the optimum that the whole program has", function()
    local n = 700
    for seed = 1, 12 do
      local g = hs.random(seed)
      local X, noise, weights = hs.columns(1, g:matrix(n, 4)), g:vector(n), {}
      local y = X * { 1, 2, 0, 0.1, 0 } + noise
      for k = 1, n do
        weights[k] = seed % 2 == 0 and g:integer(3) or 1
        for j = 2, seed % 3 == 0 and 5 or 0 do -- ties, and a column twice
          X[k][j], y[k] = X[k][math.min(j, 4)] // 1, y[k] // 1
        end
      end
      local options = { tau = seed % 4 > 1 and 0.8 or nil, lasso = 3 ^ (seed % 7 - 2), weights = weights }
      options.loss = options.tau and "quantile" or "l1"
      local screened = hs.fit(X, y, options)
      options.method = "dual-simplex"
      local whole = hs.fit(X, y, options)
      assert.equal("optimal", screened.status)
      support.near(screened.objective, whole.objective)
      assert.is_true(not whole.unique or whole.rank == screened.rank)
    end
  end)
end)

describe("folds that are fitted side by side", function()
  it("give what they give one at a time", function()
    local function errors(threads, option, value)
      local run = support.run {
        "fit", "chapters/data/stackloss.csv", "stack.loss ~ .", option, value, "--json",
        env = { OMP_NUM_THREADS = threads },
      }
      return assert(run.stdout:match '"validation":%b{}', run.stderr)
    end
    assert.equal(errors(1, "--lasso", "cv"), errors(8, "--lasso", "cv"))
    assert.equal(errors(1, "--cv", "7"), errors(8, "--cv", "7"))
  end)
end)
