local hs = require "halfspace"
local support = require "support"

describe("hs.tls", function()
  local data = { x = { 1, 2, 3, 4, 5, 7 }, y = { 2, 1, 5, 4, 8, 7 } }

  it("gives Deming's slope for any ratio of the errors", function()
    local xx, xy, yy = 104 - 22 * 22 / 6, 124 - 22 * 27 / 6, 159 - 27 * 27 / 6
    for _, error in ipairs { 1, 0.3, 4 } do
      local ratio = error ^ 2
      local slope = (yy - ratio * xx + math.sqrt((yy - ratio * xx) ^ 2 + 4 * ratio * xy ^ 2)) / (2 * xy)
      local fit = hs.tls(data, "y ~ x", { errors = { x = 1, y = error } })
      support.near({ fit.beta[1], fit.coefficients.x }, { (27 - 22 * slope) / 6, slope }, 1e-13)
    end
    support.near(hs.tls(data, "y ~ x").beta[2] * hs.tls(data, "x ~ y").beta[2], 1, 1e-13)
  end)

  it("is least squares, one way or the other, when a column is exact", function()
    local forward, backward = hs.fit(data, "y ~ x", { loss = "l2" }), hs.fit(data, "x ~ y", { loss = "l2" })
    local fit = hs.tls(data, "y ~ x", { errors = { 0, 1 } })
    support.near({ fit.beta[2], fit.objective }, { forward.beta[2], forward.objective }, 1e-13)
    support.near(hs.tls(data, "y ~ x", { errors = { 1, 0 } }).beta[2], 1 / backward.beta[2], 1e-13)
  end)

  it("ignores origins and units, and takes a count or a weight as a repeated row", function()
    local moved = { x = { 1.7e9 + 1 }, y = { 2e-11 } }
    for k = 1, 6 do
      moved.x[k + 1], moved.y[k + 1] = 1.7e9 + data.x[k], 1e-11 * data.y[k]
    end
    local weighted = hs.tls(data, "y ~ x", { weights = { 2, 1, 1, 1, 1, 1 } })
    local fit = hs.tls(moved, "y ~ x", { errors = { x = 1, y = 1e-11 } })
    support.near({ fit.beta[2] * 1e11, fit.objective }, { weighted.beta[2], weighted.objective }, 1e-12)
    local counted = hs.tls(data, "y ~ x", { counts = { 2, 1, 1, 1, 1, 1 } })
    support.near({ counted.beta[2], counted.objective }, { weighted.beta[2], weighted.objective }, 1e-12)
    assert.same({ "optimal", "optimal" }, { fit.status, counted.status })
  end)

  it("finds a perfect fit, and predicts from it", function()
    local fit = hs.tls({ x = { 1, 2, 4 }, y = { 3, 5, 9 } }, "y ~ x")
    local predicted = fit:predict { x = { 0 / 0, 10 } }
    support.near({ predicted[2], fit.objective }, { 21, 0 }, 1e-13)
    assert.not_equal(predicted[1], predicted[1])
    assert.matches("total least squares", tostring(fit))
    support.near(hs.tls({ x = { 1, 2, 4 }, y = { 3, 3, 3 } }, "y ~ x").beta:list(), { 3, 0 }, 1e-15)
    support.near(hs.tls({ { 1, 1 }, { 1, 2 } }, { 3, 5 }).beta:list(), { 1, 2 }, 1e-13)
  end)

  it("says why there is no solution", function()
    for _, case in ipairs {
      { "vertical", { x = { -1, 1, 0, 0 }, y = { 0, 0, -2, 2 } }, "y ~ x" },
      { "no unique solution", { x = { -1, 1, 0, 0 }, y = { 0, 0, -1, 1 } }, "y ~ x" },
      { "earlier columns explain I(2 * x)", data, "y ~ x + I(2 * x)" },
      { "at least 2 rows", { x = { 1 }, y = { 1 } }, "y ~ x" },
      { "some column with errors", data, "y ~ x", { errors = { 0, 0 } } },
      { "nothing for y", data, "y ~ x", { errors = { x = 1 } } },
      { "cannot be 'z'", data, "y ~ x", { errors = { x = 1, y = 1, z = 1 } } },
      { "not negative", data, "y ~ x", { errors = { -1, 1 } } },
      { "needs 2 numbers", data, "y ~ x", { errors = { 1 } } },
    } do
      support.refuses(function()
        hs.tls(table.unpack(case, 2))
      end, case[1])
    end
  end)
end)
