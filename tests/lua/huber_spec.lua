local hs = require "halfspace"
local support = require "support"

describe("hs.huber_forms", function()
  local A, b = hs.matrix { { 1, 0 }, { 1, 1 }, { 1, 2 } }, hs.vector { 0, 19, 1 }

  it("solves a case that can be worked by hand", function()
    local forms = hs.huber_forms(A, b, 2)
    assert.is_true(forms.equivalent and forms.unique)
    assert.equal(1, forms.outliers)
    for _, form in ipairs { forms.direct, forms.weights, forms.qp } do
      support.near(form.beta, { 1, 0.5 }, 1e-12)
      support.near(form.objective, 68, 1e-12)
    end
    support.near(forms.weights.w, { 0, 7.75, 0 }, 1e-12)
    support.near(forms.qp.u, { 1, 2, 1 }, 1e-12)
    support.near(forms.qp.v, { 0, 15.5, 0 }, 1e-12)
    support.near(forms.dual.lambda, { -1, 2, -1 }, 1e-12)
  end)

  it("rejects w for w + 1, and Mv for 2Mv", function()
    for _, wrong in ipairs { { offset = 0 }, { price = 1 } } do
      local forms = hs.huber_forms(A, b, 2, wrong)
      assert.is_false(forms.equivalent)
      assert.matches("FAILED", tostring(forms))
    end
  end)

  it("gives a usable minimiser when the columns are dependent", function()
    local forms = hs.huber_forms({ { 1, 2 }, { 1, 2 }, { 1, 2 }, { 1, 2 } }, { 1, 2, 3, 14 }, 3)
    assert.is_true(forms.equivalent)
    assert.is_false(forms.unique)
    support.near(forms.qp.beta[1] + 2 * forms.qp.beta[2], 3)
    assert.matches("not unique", tostring(forms))
  end)

  it("holds from a tiny M to a huge one on real data", function()
    local frame = hs.fit(hs.dataset "stackloss", "stack.loss ~ .").frame
    for power = -10, 12 do
      assert.is_true(hs.huber_forms(frame.X, frame.y, 10 ^ power).equivalent, power)
    end
  end)

  it("names what is wrong with its arguments", function()
    for phrase, arguments in pairs {
      ["M must be positive and finite, not 0"] = { A, b, 0 },
      ["M is a nil"] = { A, b },
      ["the response has 2 entries, but needs 3"] = { A, { 1, 2 }, 1 },
      ["response 2 is not a finite number"] = { A, { 1, 0 / 0, 3 }, 1 },
      ["at least one row and one column"] = { {}, {}, 1 },
      ["times the spread of the response"] = { A, b, 1e-30 },
      ["times the spread of the fitted values"] = { A, b, 1e-20 },
      ["an M of at most 1e+150"] = { A, b, 1e200 },
      ["did you mean 'price'"] = { A, b, 1, { prize = 1 } },
    } do
      support.refuses(function()
        hs.huber_forms(table.unpack(arguments))
      end, phrase)
    end
  end)
end)

describe("halfspace huber", function()
  local stackloss = "chapters/data/stackloss.csv"

  it("runs the classic example, says why that is not enough, and plants outliers", function()
    local run = support.run { "huber" }
    assert.equal(0, run.code)
    assert.matches("largest residual is 1.07, so none leaves the quadratic zone", run.stdout, 1, true)
    local classic, planted = table.unpack(support.json(support.run({ "huber", "--json" }).stdout))
    assert.is_true(classic.equivalent and planted.equivalent)
    support.near(classic.forms[3].objective, 4.20971, 1e-6)
    assert.equal(0, classic.outliers)
    assert.is_true(planted.outliers >= 3)
    assert.equal(16, #planted.checks)
  end)

  it("estimates M for a table as fit does", function()
    local forms = support.json(support.run({ "huber", stackloss, "stack.loss ~ .", "--json" }).stdout)[1]
    local fit = hs.fit(hs.dataset "stackloss", "stack.loss ~ .")
    assert.is_true(forms.equivalent)
    support.near(forms.M, fit.M)
    support.near(forms.forms[2].beta, fit.beta)
  end)

  it("verifies a perfect fit, and a table with one huge outlier", function()
    for name, M in pairs { perfect_fit = 20, one_huge_outlier = 0.02 } do
      local run = support.run { "huber", ("tests/data/fit/%s.csv"):format(name), "y ~ .", "--M", M }
      assert.equal(0, run.code, run.stdout)
    end
  end)

  it("refuses bad input in one line", function()
    support.refused({ "huber", stackloss }, "a formula must follow the file")
    support.refused({ "huber", "--M", "-1" }, "M must be positive and finite, not -1")
    support.refused({ "huber", stackloss, "stack.loss ~ Air.flow" }, "Air.Flow")
  end)
end)
