local hs = require "halfspace"
local support = require "support"

local STACKLOSS = "chapters/data/stackloss.csv"

describe("hs.fit", function()
  local data = hs.dataset "stackloss"

  it("finds the known optimum of stackloss under each loss", function()
    for _, case in ipairs {
      { { loss = "l2" }, 178.829961598359, 0.715640200485283 },
      { { loss = "l1" }, 42.0811594202899, 0.831884057971015 },
      { { loss = "linf" }, 4.7436206066442, 0.576793452094367 },
      { { tau = 0.25 }, 16.625, 0.5 },
      { { M = 2.36 }, 125.18329209718, 0.825246599170522 },
    } do
      local fit = hs.fit(data, "stack.loss ~ .", case[1])
      assert.equal("optimal", fit.status)
      support.near({ fit.objective, fit.coefficients["Air.Flow"] }, { case[2], case[3] }, 1e-12)
    end
  end)

  it("fits L1 and minimax by every method", function()
    for _, method in ipairs(hs.methods) do
      for loss, optimum in pairs { l1 = 42.0811594202899, linf = 4.7436206066442 } do
        local fit = hs.fit(data, "stack.loss ~ .", { loss = loss, method = method.name })
        assert.same({ "optimal", method.name }, { fit.status, fit.method })
        support.near(fit.objective, optimum, 1e-8)
      end
    end
  end)

  it("takes a plain matrix, and predicts", function()
    local fit = hs.fit({ { 1, 0 }, { 1, 1 }, { 1, 2 } }, { 1, 3, 5 }, { loss = "l1" })
    assert.is_true(fit.perfect)
    support.near(fit:predict { { 1, 10 } }, { 21 })
    local predicted = hs.fit({ x = { 0, 1, 2 }, y = { 1, 3, 5 } }, "y ~ x"):predict { x = { 0 / 0, 10 } }
    assert.is_true(predicted[1] ~= predicted[1])
    support.near(predicted[2], 21)
  end)

  it("shows an observer the user's own coefficients, and stops when told", function()
    for _, loss in ipairs { "l1", "huber" } do
      local last
      local fit = hs.fit(data, "stack.loss ~ .", {
        loss = loss,
        M = loss == "huber" and 1 or nil,
        on_iteration = function(it)
          last = it
        end,
      })
      support.near(last.x, fit.beta, 1e-4)
      support.near(last.objective, fit.objective, 1e-4)
      local stopped = hs.fit(data, "stack.loss ~ .", {
        loss = loss,
        on_iteration = function()
          return "stop"
        end,
      })
      assert.equal("limit", stopped.status)
    end
  end)

  it("explains a zero scale, a column set aside and a tie", function()
    local x = { 1, 2, 3, 4, 5, 6, 7 }
    assert.matches("scale is zero", tostring(hs.fit({ x = x, y = { 1, 2, 3, 40, 5, 6, 7 } }, "y ~ x")))
    assert.matches("Set aside.*: z", tostring(hs.fit({ x = x, z = x, y = { 1, 3, 2, 5, 4, 7, 9 } }, "y ~ x + z")))
    assert.matches("not unique", tostring(hs.fit({ y = { 1, 2 } }, "y ~ 1", { loss = "l1" })))
  end)

  it("fits several quantiles, and shows them side by side", function()
    local fits = hs.fit(data, "stack.loss ~ .", { tau = { 0.25, 0.5 }, se = "nid" })
    support.near({ #fits, fits[1].objective, fits[2].objective }, { 2, 16.625, 42.0811594202899 / 2 })
    assert.matches("\nAir.Flow +0.5 +%(0.185%) +0.831884 +%(0.127%)", tostring(fits))
    assert.equal(1, #hs.fit(data, "stack.loss ~ .", { tau = { 0.25 } }))
    support.refuses(function()
      hs.fit(data, "stack.loss ~ .", { tau = {} })
    end, "from 1 to 1000 quantiles")
  end)

  it("hands a penalty on, and claims no standard errors for it", function()
    local fit = hs.fit(data, "stack.loss ~ .", { loss = "l2", lasso = "cv", cv = 3 })
    assert.is_true(fit.lasso > 0 and fit.validation ~= nil)
    assert.matches("No standard errors: a penalty", tostring(fit))
    assert.equal("nid", hs.fit(data, "stack.loss ~ .", { loss = "l2", cv = 3 }):inference().method)
  end)

  it("names a misspelt option and the line that has it", function()
    local script = support.file("typo.lua", 'local hs = require "halfspace"\nhs.fit({}, "y ~ 1", { los = "l1" })')
    support.refused({ "run", script }, "typo.lua:2: hs.fit: unknown option 'los'; did you mean 'loss'?")
  end)
end)

describe("halfspace fit", function()
  it("prints one object for each quantile", function()
    local run = support.run { "fit", STACKLOSS, "stack.loss ~ . - 1", "--tau", "0.25,0.75", "--json" }
    local fits = support.json(run.stdout)
    assert.same({ 0, 2, 0.75, 21, 0 }, { run.code, #fits, fits[2].tau, fits[2].rows, fits[2].dropped })
    assert.equal("Air.Flow", fits[1].coefficients[1].name)
    assert.is_true(fits[1].certificate.gap < 1e-12 and fits[1].seconds.fit > 0)
  end)

  it("exits with 1 when nothing is proved", function()
    local run = support.run { "fit", STACKLOSS, "stack.loss ~ .", "--loss", "l1", "--time-limit", "1e-300" }
    assert.equal(1, run.code)
    assert.matches("limit", run.stdout)
  end)

  it("refuses bad input in one line", function()
    local function refused(phrase, ...)
      support.refused({ "fit", STACKLOSS, "stack.loss ~ .", ... }, phrase)
    end
    support.refused({ "fit", "absent.csv", "y ~ x" }, "absent.csv")
    support.refused({ "fit", STACKLOSS, "loss ~ ." }, "'loss'")
    support.refused({ "fit", support.file("t.csv", "x,y\n1,2\n2,3\n3\n4,5\n"), "y ~ x" }, "t.csv, line 4")
    support.refused({ "fit", support.file("t.csv", "x,y\n1,2\n2,3\n3,4o\n4,5\n"), "y ~ x" }, "4o")
    refused("M must be positive and finite, not 0", "--M", "0")
    refused("tau must lie strictly between 0 and 1, not 1", "--tau", "0.5,1")
    refused("tau belongs to the quantile loss", "--loss", "l1", "--tau", "0.5")
    refused("did you mean 'huber'", "--loss", "hubber")
    refused("ellipsoid solves linear programs", "--method", "ellipsoid")
  end)

  it("refuses bad options before it reads the table", function()
    for phrase, words in pairs {
      ["strictly between 0 and 1, as in 0.95, not 95"] = { "--level", "95" },
      ["did you mean 'bootstrap'"] = { "--se", "bootstrp" },
      ["minimax has no iid"] = { "--loss", "linf", "--se", "iid" },
      ["resamples must be"] = { "--resamples", "1" },
      ["tau must lie"] = { "--tau", "0.5,2" },
      ["qr fits only"] = { "--method", "qr" },
      ["a penalty biases"] = { "--lasso", "1", "--se", "nid" },
      ["not negative, or cv"] = { "--ridge", "-1" },
      ["at least 2 folds"] = { "--cv", "1" },
      ["--lasso cv or --ridge cv"] = { "--lasso", "0.1", "--rule", "best" },
      ["--time-limit must be positive"] = { "--time-limit", "0" },
      ["--loss cannot be 'L1'"] = { "--loss", "L1" },
      ["--rule needs"] = { "--rule", "best" },
      ["must end in .svg"] = { "--plot", "fit.jpg" },
      ["end its name with .mps"] = { "--write", "fit.txt" },
      ["give one --tau"] = { "--tau", "0.1,0.9", "--write", "fit.lp" },
      ["both want standard output"] = { "--residuals", "-", "--json" },
      ["would both write"] = { "--residuals", "a.svg", "--plot", "a.svg" },
      ["cannot write absent/r.csv"] = { "--residuals", "absent/r.csv" },
    } do
      support.refused({ "fit", "absent.csv", "y ~ x", table.unpack(words) }, phrase)
    end
  end)

  local GAPPY = "A title\nx,y\n1,1.1\n2,NA\n3,2.9\n\n4,4.2\n5,4.9\n6,26\n7,7.1\n8,7.8\n9,9.1\n"

  it("never writes over an input", function()
    local input, new = support.file("in.svg", GAPPY), support.file("new.csv", "x\n1\n")
    support.refused({ "fit", input, "y ~ x", "--plot", (input:gsub("in%.svg$", "./in.svg")) }, "that was read")
    support.refused({ "fit", input, "y ~ x", "--predict", new, "--residuals", new }, "that was read")
    assert.same({ GAPPY, "x\n1\n" }, { support.read(input), support.read(new) })
  end)

  it("names a suspect by its row and line, in the summary, the JSON and the CSV", function()
    local input, out = support.file("gappy.csv", GAPPY), support.file "residuals.csv"
    assert.matches("\n +6 +9 +26 .*residual", support.run { "fit", input, "y ~ x" }.stdout)
    local fit = support.json(support.run { "fit", input, "y ~ x", "--json", "--residuals", out }.stdout)[1]
    local worst, written = fit.diagnostics.large_residuals.worst[1], hs.read_csv(out)
    assert.same({ 6, 9, 6, 9, 8 }, { worst.row, worst.line, written.row[5], written.line[5], #written })
    support.near({ written.residual[5], written.fitted[5] }, { worst.residual, 26 - worst.residual }, 1e-14)
  end)

  it("skips all inference with --se none, and shows more with --diagnostics", function()
    local fit = support.json(support.run { "fit", STACKLOSS, "stack.loss ~ .", "--se", "none", "--json" }.stdout)[1]
    assert.same({ "none" }, { fit.inference.method, fit.diagnostics, fit.coefficients[1].std_error })
    local shown = support.run { "fit", STACKLOSS, "stack.loss ~ .", "--loss", "l2", "--se=iid", "--diagnostics" }.stdout
    assert.matches("F = 59.9, p 3e%-09.*Condition number[^\n]*3.209.*Air.Flow +2.906.*Watson 1.485", shown)
  end)

  it("predicts a row for each new one, as CSV or within the JSON", function()
    local new = 'day,Acid.Conc.,Water.Temp,Air.Flow,cost\n=A1,85,20,60,"1,234"\nTue,85,,60,"2,000"\n'
    local words = { "fit", STACKLOSS, "stack.loss ~ .", "--loss", "l2", "--se", "iid", "--predict", "-", stdin = new }
    local written = hs.read_csv(support.file("predicted.csv", support.run(words).stdout))
    local from_R = { 15.9940459691, 14.2735487223, 17.7145432159 }
    support.near({ written.predicted[1], written.lower[1], written.upper[1] }, from_R)
    assert.same({ "'=A1", 2, true }, { written.day[1], #written, written.predicted[2] ~= written.predicted[2] })
    table.insert(words, "--json")
    support.near(support.json(support.run(words).stdout)[1].predictions.upper[1], from_R[3])
    support.refused({ "fit", STACKLOSS, "stack.loss ~ .", "--predict", support.file("n.csv", "a\n1\n") }, "'Air.Flow'")
  end)

  it("leaves a prediction that the data cannot determine missing, and says why", function()
    local input = support.file("cells.csv", "a,b,y\nu,p,1\nu,p,2\nu,q,4\nu,q,6\nv,p,3\nv,p,5\n")
    local words = { "fit", input, "y ~ a * b", "--loss", "l2", "--predict", "-", stdin = "a,b\nu,q\nv,q\n" }
    local run = support.run(words)
    assert.matches("No prediction for 1 new row.*av:bq", run.stderr)
    assert.matches("\nv,q,N?A?,N?A?,N?A?\n$", run.stdout)
    table.insert(words, "--json")
    local answer = support.json(support.run(words).stdout)[1]
    support.near(answer.predictions.predicted[1], 5)
    assert.same({}, { answer.predictions.predicted[2], answer.predictions.lower[2] })
    assert.matches("No prediction for 1 new row", answer.notes[#answer.notes])
  end)

  it("draws any number of predictors and quantiles", function()
    local input = support.file("g.csv", "x,g,y\n1,a,2\n2,b,3\n3,a,5\n5,b,9\n6,a,9\n7,b,13\n")
    for _, words in ipairs {
      { "y ~ log(x)" },
      { "y ~ 1", "--loss", "linf" },
      { "y ~ factor(x)" },
      { "y ~ x + I(x == 7)" },
      { "y ~ x + I(x == 7)", "--tau", "0.3,0.6" },
      { "y ~ poly(x, 7, raw = TRUE)" },
      { "y ~ x + g", "--tau", "0.3,0.6" },
    } do
      local picture = support.file "fit.svg"
      os.remove(picture)
      assert.equal(0, support.run { "fit", input, "--plot", picture, table.unpack(words) }.code)
      assert.matches("which rows can move it", support.read(picture))
    end
  end)

  it("writes a program on which glpsol and clp reach the same optimum", function()
    for loss, suffix in pairs { l1 = "lp", linf = "mps", quantile = "mps", huber = "mps" } do
      local path, answer = support.file("fit." .. suffix), support.file "answer.txt"
      local run = support.run { "fit", STACKLOSS, "stack.loss ~ .", "--loss", loss, "--write", path, "--json" }
      local objective = support.json(run.stdout)[1].objective
      local clp = support.shell(("clp %s -solve"):format(support.quote(path))).stdout
      support.near(tonumber(clp:match "Optimal objective (%S+)"), objective, 1e-7)
      if loss ~= "huber" then -- glpsol has no quadratic objective
        local format = suffix == "lp" and "--lp" or "--freemps"
        support.shell(("glpsol %s %s -o %s"):format(format, support.quote(path), support.quote(answer)))
        support.near(tonumber(support.read(answer):match "Objective:[^=]*= (%S+)"), objective, 1e-8)
      end
    end
  end)
end)
