--- What `hs.fit` returns. Standard errors and diagnostics are computed when first asked for.
local cautions = require "halfspace.fit.cautions"
local check = require "halfspace.check"
local core = require "halfspace.core"
local inference = require "halfspace.fit.inference"
local text = require "halfspace.text"
local weights = require "halfspace.fit.weights"

local result = {}

local READABLE = check.READABLE

---@class hs.Fit
---@field status "optimal"|"stationary"|"undecided"|"limit" an MM fit is at best "stationary"
---@field reason? string why the claim of a user's own method is no proof
---@field loss string
---@field tau? number
---@field M? number
---@field scale? number if it was estimated
---@field method string
---@field iterations integer
---@field objective number
---@field certificate hs.Certificate
---@field names string[]
---@field beta hs.Vector in the order of `names`; NaN for a column that is set aside
---@field coefficients table<string|integer, number> by name and by position, without those set aside
---@field aliased string[] the columns that are set aside
---@field residuals hs.Vector
---@field duals hs.Vector the slope of a convex loss at each residual: the proof of optimality
---@field robustness_weights? hs.Vector of an MM fit: from 1, for a row on the fit, to 0 for one that it rejects
---@field s_beta? hs.Vector the S-estimate from which it started
---@field s_residuals? hs.Vector
---@field starts? integer of which that estimate is the best
---@field seed? integer from which they were drawn
---@field basis? string[] of an optimal l1, quantile or linf fit: where each observation stands
---@field rank integer
---@field unique? boolean
---@field perfect boolean
---@field rows integer
---@field dropped integer
---@field excluded? integer rows that are not in the subset, if there is one
---@field predictors? string[]
---@field formula? string
---@field frame table
---@field seconds number from numbers in memory to checked coefficients; several quantiles share it equally
---@field features? string[] after a search: the columns that it used, besides the intercept
---@field outliers? integer[] and the rows of the table that it discarded
---@field discarded? integer[] the same, as places in `residuals`
---@field bound? number no choice of features and outliers does better
---@field gap? number
---@field lasso? number
---@field ridge? number
---@field penalty? number its value, which `objective` includes
---@field penalised boolean
---@field validation? table with `cv`
---@field options table as given
---@field asked hs.Loss the loss as given, before any scale was estimated
---@field abscissa? hs.Vector the only predictor, if it is a number, in every row of the table
---@field clock { left: number } what remains of the time limit
---@field known { inference: hs.Inference?, diagnostics: hs.Diagnostics?, robust_check: hs.RobustCheck?, [string]: any }
local Fit = {}
Fit.__opaque = true

function Fit:__index(key)
  if key == "basis" then
    self.basis = require("halfspace.start").basis_of(self)
    return rawget(self, key)
  end
  return Fit[key]
end

--- Makes a solver's answer into a fit. Any table in it, other than its certificate, must be readable already.
---@param answer table
---@param plan hs.FitPlan
---@return hs.Fit
function result.adopt(answer, plan)
  local frame = plan.frame
  answer.frame, answer.names, answer.predictors = frame, frame.names, frame.predictors
  answer.formula, answer.abscissa, answer.options = plan.formula, plan.abscissa, plan.options
  answer.rows, answer.dropped, answer.excluded = #frame.y, frame.dropped, frame.excluded
  answer.penalised = (answer.lasso or 0) > 0 or (answer.ridge or 0) > 0
  local coefficients, beta = setmetatable({}, READABLE), answer.beta
  answer.coefficients, answer.aliased = coefficients, setmetatable({}, READABLE)
  answer.known = setmetatable({}, READABLE)
  setmetatable(answer.certificate, READABLE)
  for j, name in ipairs(frame.names) do
    local estimate = beta[j]
    if estimate == estimate then
      coefficients[name], coefficients[j] = estimate, estimate
    else
      table.insert(answer.aliased, name)
    end
  end
  return setmetatable(answer, Fit)
end

--- Standard errors, intervals and tests: as `hs.fit` was asked, or with these options instead.
---@param options? hs.InferenceOptions
---@return hs.Inference
function Fit:inference(options)
  if options then
    return inference.infer(self, options)
  end
  self.known.inference = self.known.inference or inference.infer(self)
  return self.known.inference
end

--- Measures of how far the fit can be trusted, computed when first asked for.
---@return hs.Diagnostics
function Fit:diagnostics()
  self.known.diagnostics = self.known.diagnostics or require("halfspace.fit.diagnostics").diagnose(self)
  return self.known.diagnostics
end

--- Whether an MM fit of the same rows disagrees with this one, and the leverage points by robust distances.
---@return hs.RobustCheck
function Fit:robust_check()
  self.known.robust_check = self.known.robust_check or require("halfspace.fit.robust_check").check(self)
  return self.known.robust_check
end

--- The fitted values of the rows that were used.
---@return hs.Vector
function Fit:fitted()
  return core.column_apply("-", self.frame.observed, self.residuals)
end

--- Where the kth of the rows that were used stands in the table, and in its file if it has one.
---@param k integer
---@return integer row
---@return integer? line
function Fit:place(k)
  if not (math.type(k) and math.tointeger(k) and k >= 1 and k <= self.rows) then
    check.refuse("place: the fit used rows 1 to %d, and has no row %s", self.rows, k)
  end
  local row = self.frame.rows and math.floor(self.frame.rows[k]) or k
  return row, self.frame.line and self.frame.line(row)
end

--- The design matrix of new data, and what takes predictions for its rows to those for the table's, with any offset.
---@param self hs.Fit
---@param data any
---@return hs.AnyMatrix
---@return fun(values: hs.Vector): hs.Vector
local function design_for(self, data)
  local X, rows, count, offset = data, {}, 0, nil
  if self.formula then
    X, rows, offset = self.frame:design(data)
    count = require("halfspace.tables.data").sheet(data).rows
  end
  return X,
    function(values)
      values = offset and core.column_apply("+", values, offset) or values
      if #rows == count then
        return values
      end
      local all = {}
      for k = 1, count do
        all[k] = 0 / 0
      end
      for k, row in ipairs(rows) do
        all[row] = values[k]
      end
      return core.vector(all)
    end
end

--- The predictions for the rows of a design matrix, with NaN for those that the data cannot determine.
---@param fit table
---@param X hs.AnyMatrix
---@return hs.Vector
---@return string? why_missing
local function predictions(fit, X)
  local values = core.fitted(X, fit.beta)
  if not (fit.aliased and fit.aliased[1]) then
    return values
  end
  local marks = core.estimable(weights.plain(fit.frame), X)
  local missing = #marks - #core.complete_rows(#marks, { marks })
  local why = ("No prediction for %s: the data cannot determine %s without a column that was set aside (%s)."):format(
    text.count(missing, "new row"),
    missing == 1 and "its value" or "their values",
    cautions.listed(fit.aliased)
  )
  return core.column_apply("*", values, marks), missing > 0 and why or nil
end

--- The predictions of anything with a fit's `formula`, `frame` and `beta`.
---@param fit table
---@param data any
---@return hs.Vector
---@return string? why_missing
function result.predict(fit, data)
  local X, place = design_for(fit, data)
  local values, why_missing = predictions(fit, X)
  if why_missing then
    return place(values), why_missing
  end
  return (place(values))
end

--- The fitted values for new data. They are NaN in a row that lacks a predictor; and in one whose value
--- the data cannot determine, such as an empty cell of an interaction, when a second result says so.
---@param data any a table, or a matrix if that is what was fitted
---@return hs.Vector
---@return string? why_missing
function Fit:predict(data)
  return result.predict(self, data)
end

--- The same with their confidence intervals, if there are standard errors. An interval is for the
--- true line at that row: a new observation has its own noise as well.
---@param data any
---@return hs.Vector predicted
---@return hs.Vector? lower
---@return hs.Vector? upper
---@return string? why_missing
function Fit:band(data)
  local X, place = design_for(self, data)
  local inferred, values, why_missing = self:inference(), predictions(self, X)
  if not inferred.root and why_missing then
    return place(values), nil, nil, why_missing
  elseif not inferred.root then
    return (place(values))
  end
  local errors, freedom = inference.errors(inferred, self, X)
  local margin = core.column_apply("*", errors, core.student_critical(inferred.level, freedom))
  local lower, upper = place(core.column_apply("-", values, margin)), place(core.column_apply("+", values, margin))
  if why_missing then
    return place(values), lower, upper, why_missing
  end
  return place(values), lower, upper
end

--- The predictions, with intervals that hold a new observation at each row. After a weighted fit, `weights` gives
--- those of the new rows, unless they have the same column.
---@param data any
---@param options? { weights: string|hs.Numbers? }
---@return hs.Vector predicted
---@return hs.Vector? lower
---@return hs.Vector? upper
---@return string? note
function Fit:prediction_interval(data, options)
  return require("halfspace.fit.prediction").interval(self, data, options)
end

--- For each term of the formula, the test that all its coefficients are zero.
---@return hs.Tests
function Fit:tests()
  return require("halfspace.fit.hypotheses").terms(self)
end

--- Of two nested fits of the same rows, the test that the smaller is enough, by the covariance of the larger.
---@param other hs.Fit
---@return hs.Test
function Fit:compare(other)
  return require("halfspace.fit.hypotheses").compare(self, other)
end

--- The loss in words.
---@return string
function Fit:title()
  local title = ({ l2 = "least squares", l1 = "least absolute deviations", linf = "minimax" })[self.loss]
    or self.loss == "mm" and "MM-estimate"
    or self.loss == "quantile" and "quantile " .. text.number(self.tau)
    or "Huber, M = " .. text.number(self.M)
  for _, name in ipairs { "lasso", "ridge" } do
    local lambda = tonumber(self[name]) or 0
    title = title .. (lambda > 0 and (", %s %s"):format(name, text.number(lambda)) or "")
  end
  return title
end

---@param self hs.Fit
---@return string
local function aliasing_note(self)
  local count = #self.aliased
  local why = self.rows < #self.names
      and ("%s cannot fix %d coefficients"):format(text.count(self.rows, "row"), #self.names)
    or "earlier columns explain " .. (count == 1 and "it" or "them")
  return ("Set aside, because %s: %s."):format(why, cautions.listed(self.aliased))
end

--- What a reader should know before trusting the coefficients and their errors: every warning of the summary.
---@return string[]
function Fit:notes()
  local notes = {}
  for k, note in ipairs(self.frame.notes or {}) do
    notes[k] = text.printable(note)
  end
  if self.loss == "mm" then
    require("halfspace.fit.mm").add_notes(self, notes)
  elseif self.status ~= "optimal" and self.bound then
    notes[#notes + 1] = "The search did not finish. This is the best choice that it found, and there may be a better."
  elseif self.status ~= "optimal" then
    local cause = self.status == "limit" and "The fit was stopped early" or "The fit could not be proved optimal"
    cause = self.reason and ("%s (%s)"):format(cause, self.reason) or cause
    notes[#notes + 1] = cause .. ", so these coefficients may be far from the best."
  end
  if self.scale == 0 and self.loss ~= "mm" then
    local which = self.perfect and "All" or "Most"
    notes[#notes + 1] = which .. " rows fit exactly, so Huber's scale is zero. This is the L1 fit, its limit."
  end
  if #self.aliased > 0 then
    notes[#notes + 1] = aliasing_note(self)
  end
  if self.perfect and self.rows - (self.options.outliers or 0) <= self.rank then
    notes[#notes + 1] = "The fit is perfect, as it would be for any response: it has a coefficient for every row."
  elseif self.perfect then
    notes[#notes + 1] = "The fit is perfect: every residual"
      .. (self.outliers and self.outliers[1] and " that is kept" or "")
      .. " is zero, to rounding."
  elseif self.unique == false then
    notes[#notes + 1] = "The optimum is not unique: other coefficients fit equally well."
  end
  for _, more in ipairs { self:inference().notes, self.validation and self.validation:notes() } do
    table.move(more, 1, #more, #notes + 1, notes)
  end
  return notes
end

--- The fit for people, which is what `print` shows. `diagnostics = true` adds to it.
---@param options? { diagnostics: boolean? }
---@return string
function Fit:summary(options)
  return require("halfspace.fit.summary").of({ self }, options)
end

--- The fit and its diagnostics, ready to be saved.
---@return hs.Figure
function Fit:figure()
  return require("halfspace.fit.plots").of { self }
end

Fit.__tostring = Fit.summary

--- Fits of several quantiles.
---@class hs.Fits
---@field [integer] hs.Fit
local Fits = { __opaque = true }
Fits.__index = Fits

--- The fits in one report.
---@param options? { diagnostics: boolean? }
---@return string
function Fits:summary(options)
  return require("halfspace.fit.summary").of(self, options)
end

--- The test that every coefficient but the intercept is the same at all the quantiles.
---@return hs.Test
function Fits:equal_slopes()
  return require("halfspace.fit.hypotheses").equal_slopes(self)
end

--- A figure of the fits.
---@return hs.Figure
function Fits:figure()
  return require("halfspace.fit.plots").of(self)
end

Fits.__tostring = Fits.summary

---@param fits hs.Fit[]
---@return hs.Fits
function result.list(fits)
  return setmetatable(fits, Fits) --[[@as hs.Fits]]
end

check.methods(Fit, "fit")
check.methods(Fits, "fits")

return result
