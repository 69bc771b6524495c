local hs = require "halfspace"
local support = require "support"

local with = require("halfspace.check").merged

local LOSSES = { { loss = "l2" }, {}, { M = 0.8 }, { tau = 0.3 } }

--- Noise of variance 1/w, and whole counts c.
local function sample(n, unit)
  local random, data = hs.random(n), { x = {}, z = {}, y = {}, w = {}, c = {} }
  for k = 1, n do
    local w = math.exp(random:normal())
    data.x[k], data.z[k], data.w[k], data.c[k] = random:normal(), random:normal(50, 3), w * unit, random:integer(3)
    data.y[k] = 10 + data.x[k] + random:normal() / math.sqrt(w)
  end
  return data
end

describe("weights", function()
  it("are those of R's lm, rlm and rq, and zero leaves a row out", function()
    local engel, w = hs.dataset "engel", {}
    for k, income in ipairs(engel.income) do
      w[k] = k == 3 and 0 or 1 / income
    end
    local matrices = { hs.columns(1, engel.income), engel.foodexp, { { 1, 500 } } }
    for _, input in ipairs { { engel, "foodexp ~ income", { income = { 500 } } }, matrices } do
      local function fit(options)
        return hs.fit(input[1], input[2], with(options, { weights = w, se = "iid" }))
      end
      local l2, huber, quantile = fit { loss = "l2" }, fit {}, fit { tau = 0.3 }
      local found, middle, lower = l2:diagnostics(), l2:band(input[3])
      assert.same({ 234, 232, 0, 4 }, { l2.rows, l2:inference().df, l2.dropped, (l2:place(3)) })
      support.near({ l2.beta[1], l2.objective, found.scale }, { 94.2652135190, 1980.36116319, 2.92165013246 })
      support.near(l2:inference().std_error, { 12.9135780972, 0.0144830160985 })
      support.near(l2:inference { se = "nid" }.std_error, { 21.9280328878, 0.0285710650561 })
      support.near({ found.r_squared, found.leverage[1] }, { 0.856868252674, 0.017066497022 })
      support.near({ found.standardized[1], middle[1], lower[1] }, { -1.09870741337, 364.13983724, 350.274525385 })
      support.near({ huber.beta[1], huber.scale, huber.residuals[1] }, { 77.6551586122, 2.87746637637, -57.723237353 })
      support.near(huber:inference().std_error, { 12.4800786776, 0.0139968317872 })
      support.near({ quantile.beta[1], quantile.objective }, { 78.6378771047, 7.4331467796 })
      support.near(quantile:inference().std_error, { 18.3729905456, 0.0245743506818 })
      support.near(quantile:inference { se = "nid" }.std_error, { 18.700407547, 0.025921714 }, 1e-6)
    end
  end)

  it("may be in any unit, which only the objective and the scale show", function()
    local extras = { {}, { se = "bootstrap", resamples = 20 }, { lasso = 3, ridge = 1 }, { lasso = "cv", lambdas = 5 } }
    for _, loss in ipairs(LOSSES) do
      for _, extra in ipairs(extras) do
        for _, unit in ipairs { 1e-30, 1e30 } do
          local options = with(loss, extra, { weights = "w", counts = "c" })
          local one, other = hs.fit(sample(40, 1), "y ~ .", options), hs.fit(sample(40, unit), "y ~ .", options)
          assert.same({ "optimal", { "(Intercept)", "x", "z" } }, { other.status, other.names })
          support.near(other.beta, one.beta, 1e-8)
          support.near({ other.objective / unit, other.M or 0 }, { one.objective, one.M or 0 }, 1e-8)
          support.near(other:diagnostics().standardized, one:diagnostics().standardized, 1e-7)
          if one.validation then
            support.near(other.validation.errors, one.validation.errors, 1e-8)
          elseif not one.penalised then
            support.near(other:inference().upper, one:inference().upper, 1e-8)
          end
        end
      end
    end
  end)

  it("leave the intercept of a penalised Huber fit free, and weigh its columns' deviations", function()
    for _, n in ipairs { 2, 40 } do
      local data, options = sample(n, 7), { weights = "w", ridge = 4 }
      local squares = hs.fit(data, "y ~ . - w", with(options, { loss = "l2" }))
      support.near(hs.fit(data, "y ~ . - w", with(options, { M = 1e6 })).beta, squares.beta)
    end
  end)

  it("give duals that balance, and a program with the same optimum", function()
    local data = sample(15, 7)
    for _, loss in ipairs { { loss = "l2" }, { M = 0.8 }, { tau = 0.3 }, { loss = "linf" } } do
      local options = with(loss, { weights = "w" })
      local fit = hs.fit(data, "y ~ x", options)
      support.near({ hs.sum(fit.duals), hs.dot(fit.duals, hs.vector(data.x)) }, { 0, 0 })
      support.near(hs.solve(hs.fit_program(data, "y ~ x", options)).objective, fit.objective, 1e-7)
    end
    support.near(hs.fit({ y = { 0, 4 } }, "y ~ 1", { loss = "linf", weights = { 1, 3 } }).objective, 3)
  end)
end)

describe("counts", function()
  it("are repeated rows, with weights or without", function()
    local data, repeated = sample(30, 1), { x = {}, y = {}, w = {} }
    for k, count in ipairs(data.c) do
      for name, column in pairs(repeated) do
        for _ = 1, count do
          column[#column + 1] = data[name][k]
        end
      end
    end
    for _, loss in ipairs(LOSSES) do
      for _, options in ipairs { with(loss, { se = "nid" }), with(loss, { se = "nid", weights = "w" }) } do
        local short, long = hs.fit(data, "y ~ x", with(options, { counts = "c" })), hs.fit(repeated, "y ~ x", options)
        support.near({ short.objective, short:inference().df }, { long.objective, long:inference().df })
        support.near(short:inference().lower, long:inference().lower, 1e-7)
      end
    end
  end)

  it("are an option of the command, which shows and writes them", function()
    local file = support.file("t.csv", "x,y,w,c\n1,2,1,2\n2,3,2,1\n3,7,1,0\n4,6,4,3\n5,9,1,1\n")
    local words = { "fit", file, "y ~ .", "--weights", "w", "--counts", "c", "--loss", "l2" }
    assert.matches("rows +4, weighted, which count as 7\n.*5 degrees", support.run(words).stdout)
    table.move({ "--residuals", "-" }, 1, 2, #words + 1, words)
    assert.matches("^row,line,observed,weight,count,", support.run(words).stdout)
    local negative = support.file("n.csv", "y,c\n1,1\n2,-1\n")
    support.refused({ "fit", negative, "y ~ 1", "--counts", "c" }, "a count cannot be -1")
  end)
end)
