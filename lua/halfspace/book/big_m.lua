--- The usual integer program for a fit's features and outliers. Chapter 18 shows what is wrong with it.
local hs = require "halfspace"

--- The first column of X is the intercept. Give `features` with `M_beta`, `outliers` with `M`, or both.
---@param X hs.Matrix
---@param y hs.Numbers
---@param limits { features: integer?, M_beta: hs.Numbers?, outliers: integer?, M: number? }
---@return hs.Model
local function big_m(X, y, limits)
  local n, p = X:size()
  local model = hs.model()
  local beta, shift = model:variable("beta", p), 0
  if limits.outliers then -- a row that is out may be moved, free of charge
    local out = model:variable("out", n, { binary = true })
    shift = model:variable("shift", n)
    model:subject_to(hs.le(shift, limits.M * out), hs.ge(shift, -limits.M * out))
    model:subject_to(hs.le(hs.sum(out), limits.outliers))
  end
  if limits.features then -- only a column that is used may have a coefficient
    local used = model:variable("used", p - 1, { binary = true })
    for j = 2, p do
      local most = limits.M_beta[j] * used[j - 1]
      model:subject_to(hs.le(beta[j], most), hs.ge(beta[j], -most))
    end
    model:subject_to(hs.le(hs.sum(used), limits.features))
  end
  model:minimize(hs.norm1(y - X * beta - shift))
  return model
end

return big_m
