--- The notes that go with a fit's standard errors.
local choice = require "halfspace.fit.error_choice"
local core = require "halfspace.core"
local text = require "halfspace.text"
local weights = require "halfspace.fit.weights"

local cautions = {}

--- With fewer rows than this beyond a quantile, for each coefficient, no method's intervals keep their level.
local ENOUGH_FOR_ANY = 2.5
--- With fewer degrees of freedom, Huber's 95% intervals by iid cover about 92%.
local ENOUGH_FOR_HUBER = 15
--- With fewer clusters than this, the errors tend to be too small.
local ENOUGH_CLUSTERS = 10

local MOST_NAMED = 20

--- Names of coefficients, for a note.
---@param names string[]
---@return string
function cautions.listed(names)
  local more = #names > MOST_NAMED and (" and %d more"):format(#names - MOST_NAMED) or ""
  return text.printable(table.concat(names, ", ", 1, math.min(#names, MOST_NAMED))) .. more
end

--- The coefficients that are kept, and yet have no error.
---@param inferred hs.Inference
---@param fit hs.Fit
---@return string[]
local function without_errors(inferred, fit)
  local names = {}
  for j, error in ipairs(inferred.std_error) do
    names[#names + 1] = fit.coefficients[j] and error ~= error and fit.names[j] or nil
  end
  return names
end

--- Neighbouring residuals are worth a warning if their correlation is this high, and beyond chance.
local SERIAL = 0.3

--- The ways in which these standard errors say less than they seem to.
---@param inferred hs.Inference
---@param fit hs.Fit
function cautions.add(inferred, fit)
  ---@param applies any
  ---@param note string
  local function caution(applies, note)
    inferred.notes[#inferred.notes + 1] = applies and note or nil
  end
  if fit.perfect then
    return caution(true, "With no noise the standard errors are zero, and there is nothing to test.")
  end
  local unseen = without_errors(inferred, fit)
  local reason = "No standard error for %s: too few %s determine %s to estimate a variance."
  local units = inferred.clusters and "clusters" or "rows"
  caution(unseen[1], reason:format(cautions.listed(unseen), units, unseen[2] and "them" or "it"))
  caution(
    inferred.clusters and inferred.clusters < ENOUGH_CLUSTERS,
    "With so few clusters the errors tend to be too small, and the intervals may not keep their level."
  )
  caution(
    inferred.method == "bootstrap" and #core.beyond(inferred.std_error, 0) + #unseen < fit.rank,
    "Some coefficient was the same in every resample. Its error of zero does not mean that it is exact."
  )
  caution(#fit.aliased > 0, "Estimates and errors are those of the model without the columns set aside.")
  caution(fit.unique == false, "The intervals are centred on one optimum, and do not allow for the others.")
  caution(fit.loss == "linf", "The bootstrap is not consistent for minimax: take these errors as a rough guide.")
  caution(
    fit.loss == "huber" and inferred.method == "iid" and inferred.df < ENOUGH_FOR_HUBER,
    "Huber's errors are a large-sample formula. With so few rows the intervals are a little too narrow."
  )
  if choice.is_quantile(fit) then
    local zeros = math.floor(choice.ties(fit)) + fit.rank
    caution(
      inferred.method ~= "discrete" and zeros > fit.rank + fit.rows / 20,
      ("%d rows lie exactly on the fit. The errors assume a response without ties, and may mislead."):format(zeros)
    )
    caution(
      inferred.method == "nid" and choice.is_thin(fit),
      "Some coefficient rests on too few rows for nid, and its error may be too small."
    )
    caution(
      choice.beyond(fit) / fit.rank < ENOUGH_FOR_ANY,
      "Few rows lie beyond this quantile for so many coefficients, so the intervals may not keep their level."
    )
  end
  local _, residuals = weights.multiplied(fit)
  residuals = fit.robustness_weights and core.column_apply("*", residuals, fit.robustness_weights) or residuals
  local rho = not (inferred.clusters or inferred.lags) and core.neighbours(residuals) or 0
  local series = fit.frame.counts and "" or "--se hac for a time series, or " -- hac refuses counts
  local remedy = ("use %s--cluster for groups of rows"):format(series)
  local alike = rho > math.max(SERIAL, 2.5 / math.sqrt(fit.rows))
  caution(
    alike and not require("halfspace.fit.dependence").is_merely_sorted(fit),
    ("The residuals are autocorrelated (%.2f at lag 1): %s."):format(rho, remedy)
  )
end

return cautions
