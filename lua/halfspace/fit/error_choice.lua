--- Which kind of standard error suits a fit, if any does.
local core = require "halfspace.core"
local weights = require "halfspace.fit.weights"

local choice = {}

--- With fewer observations than this beyond a quantile, the sample cannot show how far off it is.
local FEWEST_BEYOND = 1.5

---@param fit hs.Fit
---@return boolean
function choice.is_quantile(fit)
  return fit.loss == "l1" or fit.loss == "quantile"
end

--- The observations expected on the thinner side of a quantile.
---@param fit hs.Fit
---@return number
function choice.beyond(fit)
  return weights.observations(fit.frame) * math.min(fit.tau or 0.5, 1 - (fit.tau or 0.5))
end

--- The rank of the columns, once the weights have been multiplied in.
---@param fit hs.Fit
---@return integer
local function weighted_rank(fit)
  return fit.loss == "mm" and core.design_rank((weights.examined(fit))) or fit:diagnostics().rank
end

--- Why this fit can have no standard errors by the method asked for, if it cannot.
---@param fit hs.Fit
---@param se string
---@param df number
---@return string?
function choice.obstacle(fit, se, df)
  if fit.penalised then
    return "a penalty biases the coefficients on purpose"
  elseif fit.discarded then
    return require("halfspace.fit.selection").NO_ERRORS
  elseif fit.status ~= "optimal" and fit.status ~= "stationary" then
    return fit.loss == "mm" and "no stationary point was reached" or "the optimum was not reached"
  elseif fit.rank == 0 then
    return "every column is set aside"
  elseif df < 1 and fit.rows > fit.rank then
    return "the counts sum to too few observations; if they are not repeats, give them as weights"
  elseif df < 1 then
    return "no rows are left over from which to estimate the noise"
  elseif fit.loss == "linf" and se == "auto" then
    return "minimax depends on the extreme rows alone, and no interval for it can be trusted in general"
  elseif fit.scale == 0 and not fit.perfect and se ~= "bootstrap" then
    local remedy = fit.loss == "mm" and "" or "; the bootstrap shows how often the fit would change"
    return "a scale of zero says nothing of the noise" .. remedy
  elseif se == "auto" and choice.is_quantile(fit) and not fit.perfect and choice.beyond(fit) < FEWEST_BEYOND then
    return "too few rows lie beyond this quantile for any interval to keep its level"
  elseif (fit.frame.weights or fit.loss == "mm") and weighted_rank(fit) ~= fit.rank then
    return "with these weights the columns are too nearly dependent; centre those that are far from zero"
  end
end

--- With this many degrees of freedom, more would narrow an interval by under 3%.
choice.PLENTY = 50
--- The default bootstraps only while rows × coefficients² is within this, and rows within the next unless tied.
local AFFORDABLE, MOST_ROWS = 1e6, 2000
--- More ties at the fit than this are no accident of rounding.
local FEWEST_TIES = 10

--- How many more rows lie exactly on a quantile fit than must.
---@param fit hs.Fit
---@return number
function choice.ties(fit)
  return core.rows_on_fit(fit.frame.y, fit.residuals) - fit.rank
end

--- Whether so many rows lie on a quantile fit that a small change in the data would not move it.
---@param fit hs.Fit
---@return boolean
local function is_discrete(fit)
  local extra = core.rows_on_fit(fit.frame.y, fit.residuals, fit.frame.counts) - fit.rank
  return extra > math.max(math.sqrt(weights.observations(fit.frame)) / 4, FEWEST_TIES)
end

--- Whether the response has so many ties, at the fit or throughout, that its noise has no density.
---@param fit hs.Fit
---@return boolean
local function is_tied(fit)
  local few = math.floor(math.sqrt(fit.rows))
  local _, distinct = core.column_codes(core.vector(fit.frame.y), core.complete_rows(fit.rows, {}), few)
  return #distinct < few or choice.ties(fit) > few / 4
end

--- The effective number of rows, or of the sample's clusters, behind each row of X or else behind each coefficient.
--- It is right if it is well under 1/least, and 0 if the noise cannot be seen. One number may stand for all.
---@param fit hs.Fit
---@param sample hs.Sample
---@param X? hs.AnyMatrix
---@param least number
---@param blind? hs.Matrix
---@return hs.Vector|number
function choice.rows_behind(fit, sample, X, least, blind)
  local matters = blind or sample.clusters or core.beyond(fit:diagnostics().leverage, least)[1]
  return matters and core.rows_behind(sample, X, least, blind) or math.huge
end

--- Whether a quantile has too few rows for the densities of nid: for each coefficient, or behind any one.
---@param fit hs.Fit
---@return boolean
function choice.is_thin(fit)
  local count = weights.observations(fit.frame)
  local enough = core.rows_for_density(fit.tau or 0.5, count)
  local rows = choice.rows_behind(fit, (weights.examined(fit)), nil, 1 / (4 * enough))
  for j = 1, rows == math.huge and 0 or #fit.names do
    if rows[j] > 0 and rows[j] < enough then
      return true
    end
  end
  return count < enough * (fit.rank - fit:diagnostics().alone)
end

--- Whether M is so small that the few residuals within it say nothing of the noise.
---@param fit hs.Fit
---@return boolean
local function is_nearly_l1(fit)
  local _, residuals = weights.examined(fit)
  local inside = core.column_apply("<=", core.column_apply("abs", residuals), fit.M)
  local count = core.total(core.column_apply("*", inside, fit.frame.counts or 1))
  return count < math.min(weights.observations(fit.frame) / 2, choice.PLENTY * fit.rank)
end

--- The methods to try, in order. None assumes that the noise has one spread.
---@param fit hs.Fit
---@return string[]
function choice.usual_methods(fit)
  local sandwich = fit.frame.clusters and "cluster" or "nid"
  if fit.perfect or not choice.is_quantile(fit) then
    return { not fit.perfect and fit.asked.M and is_nearly_l1(fit) and "bootstrap" or sandwich }
  elseif is_discrete(fit) then
    return { "discrete", sandwich }
  elseif fit.rows * fit.rank ^ 2 <= AFFORDABLE and (fit.rows <= MOST_ROWS or is_tied(fit)) then
    return { "bootstrap" }
  end
  return sandwich == "nid" and choice.is_thin(fit) and { "local", "nid" } or { sandwich }
end

return choice
