---@meta
--- src/bind/fits/penalty.c and src/bind/fits/validation.c

---@class halfspace.core
local core = {}

---@param sample hs.Sample
---@param loss hs.Loss
---@param standardize boolean
---@return number lasso, number ridge
function core.heaviest_penalty(sample, loss, standardize) end

---@alias hs.Prices { lasso: hs.Numbers, ridge: hs.Numbers }

---@param sample hs.Sample
---@param loss hs.Loss
---@param method string
---@param options table
---@param prices hs.Prices
---@param whole? boolean
---@return table[]
function core.penalised_fits(sample, loss, method, options, prices, whole) end

---@param samples hs.Sample[]
---@param loss hs.Loss
---@param method string
---@param options table
---@param prices hs.Prices
---@param folds { labels: hs.Numbers, first: integer, score: hs.Loss, rows: hs.Numbers? }
---@return table[] folds, boolean stopped
function core.fit_folds(samples, loss, method, options, prices, folds) end

---@param n integer
---@param seed integer
---@return hs.Vector
function core.shuffled(n, seed) end

---@return integer
function core.threads() end

---@param X hs.AnyMatrix
---@param rows hs.Numbers
---@return hs.Matrix
function core.pick_rows(X, rows) end

---@param sample hs.Sample
---@param errors hs.Numbers
---@param names string[]
---@return hs.Vector beta, number objective, "optimal"|"undecided" status
function core.total_least_squares(sample, errors, names) end
