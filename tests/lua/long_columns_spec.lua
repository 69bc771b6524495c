local hs = require "halfspace"

describe("a quadratic program whose long columns each have a short row", function()
  -- It is feasible and bounded, since x and y are planted, and it is degenerate.
  local function linked(seed)
    local random, entries, x, c, b, Q = hs.random(seed), {}, {}, {}, {}, {}
    local long, m = 60, 30
    for j = 1, long do
      for i = 1, m do
        entries[#entries + 1] = { i, j, random:integer(-1000, 1000) / 250 }
      end
      entries[#entries + 1] = { m + j, j, 1 }
      entries[#entries + 1] = { m + j, long + j, random:integer(-1000, 1000) / 250 }
    end
    for j = 1, 2 * long do
      x[j] = random:integer(0, 2) > 0 and random:integer(1, 1000) / 250 or 0
      c[j] = x[j] == 0 and random:integer(0, 3) or 0
      Q[#Q + 1] = j % 3 == 1 and { j, j, 1 } or nil
    end
    local y = random:vector(m + long)
    for _, e in ipairs(entries) do
      b[e[1]], c[e[2]] = (b[e[1]] or 0) + e[3] * x[e[2]], c[e[2]] + e[3] * y[e[1]]
    end
    local n = 2 * long
    local A = { rows = #b, columns = n, entries = entries }
    return hs.lp { c = c, b = b, A = A, Q = { rows = n, columns = n, entries = Q } }
  end

  it("is proved, even where eliminating those rows first is unstable", function()
    for seed = 400, 420 do
      assert.equal("optimal", hs.solve(linked(seed), { presolve = false }).status, seed)
    end
  end)
end)
