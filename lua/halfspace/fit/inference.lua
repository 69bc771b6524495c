--- `fit:inference()`: standard errors, and the intervals and tests that follow from them.
local cautions = require "halfspace.fit.cautions"
local check = require "halfspace.check"
local choice = require "halfspace.fit.error_choice"
local core = require "halfspace.core"
local text = require "halfspace.text"
local weights = require "halfspace.fit.weights"

local inference = {}

---@class hs.InferenceOptions
---@field se? "auto"|"iid"|"nid"|"local"|"cluster"|"hac"|"bootstrap"|"discrete"|"none"
---@field lags? integer for "hac"; chosen unless given
---@field level? number of the intervals; 0.95 unless given
---@field seed? integer 1 unless given
---@field resamples? integer 200 unless given

inference.OPTIONS = { se = "string", level = "number", seed = "number", resamples = "number", lags = "number" }

local METHODS = { "auto", "iid", "nid", "local", "cluster", "hac", "bootstrap", "discrete", "none" }
local USUAL = { se = "auto", level = 0.95, seed = 1, resamples = 200 }
local FEWEST_RESAMPLES, MOST_RESAMPLES = 20, 100000

--- Vectors are in the order of `fit.names`, with NaN where there is no answer.
---@class hs.Inference
---@field method "iid"|"nid"|"local"|"cluster"|"hac"|"bootstrap"|"discrete"|"none" the one that was used
---@field level number
---@field df number the observations, counting repeats, less the coefficients kept; fewer if they are dependent
---@field freedom hs.Vector each coefficient's own degrees of freedom, which are `df` unless few rows are behind it
---@field std_error hs.Vector
---@field lower hs.Vector
---@field upper hs.Vector
---@field t hs.Vector
---@field p hs.Vector two-sided, for a true coefficient of zero
---@field critical number with `df` degrees of freedom, an interval is this many standard errors each way
---@field root? hs.Matrix the covariance of the coefficients is root × rootᵀ
---@field seen? hs.Matrix (internal) the same, with the part that can be estimated in place of NaN
---@field blind? hs.Matrix (internal) the directions that it leaves out
---@field seed? integer
---@field resamples? integer
---@field clusters? integer how many
---@field lags? integer
---@field prewhitened? boolean for "hac": true unless the lags were given
---@field series? hs.Series (internal)
---@field notes string[]
---@field seconds number (internal) that it took

---@param options table
---@param loss string
---@param penalised boolean
function inference.check(options, loss, penalised)
  local se = check.one_of("se", options.se or "auto", METHODS)
  local level, resamples = options.level or USUAL.level, options.resamples or USUAL.resamples
  if not (level > 0 and level < 1) then
    check.refuse("the level must lie strictly between 0 and 1, as in 0.95, not %s", text.number(level))
  elseif not math.tointeger(options.seed or USUAL.seed) then
    check.refuse("the seed must be a whole number, not %s", options.seed)
  elseif not math.tointeger(resamples) or resamples < FEWEST_RESAMPLES or resamples > MOST_RESAMPLES then
    check.refuse("resamples must be a whole number from %d to %d, not %s", FEWEST_RESAMPLES, MOST_RESAMPLES, resamples)
  elseif penalised and se ~= "auto" and se ~= "none" then
    check.refuse "a penalty biases the coefficients on purpose, so there are no standard errors; leave out se"
  elseif loss == "linf" and se ~= "auto" and se ~= "bootstrap" and se ~= "none" then
    check.refuse("minimax has no %s standard errors; the bootstrap gives a rough guide", se)
  elseif loss == "mm" and se == "bootstrap" then
    check.refuse "the mm loss has no bootstrap, since a resample can hold more bad rows than good; use nid"
  elseif (se == "local" or se == "discrete") and loss ~= "l1" and loss ~= "quantile" then
    check.refuse("%s standard errors are for quantiles; for %s use nid", se, loss)
  end
  if options.lags or options.cluster or se == "hac" or se == "cluster" then
    require("halfspace.fit.dependence").check(options, se)
  end
end

---@param options table
---@param rows integer
function inference.check_rows(options, rows)
  if options.lags and options.lags >= rows then
    check.refuse("lags must be fewer than the %s, not %s", text.count(rows, "row"), text.number(options.lags))
  end
end

--- The loss as it was fitted, so with any scale as estimated.
---@param fit hs.Fit
---@return hs.Loss
local function as_fitted(fit)
  local plain = { loss = fit.loss, tau = fit.tau, M = fit.M }
  return fit.loss == "mm" and require("halfspace.fit.mm").as_fitted(fit) or plain
end

--- For a discrete response, which no formula suits, the limit on distinct rows × (coefficients² + 100).
local AFFORDABLE_IF_DISCRETE = 2e7

--- What a fit's errors are computed from, with any clusters.
---@param fit hs.Fit
---@return hs.WeightedSample
function inference.sample(fit)
  return check.merged((weights.examined(fit)), { clusters = fit.frame.clusters })
end

--- The joint covariance of fits of one frame, for its clusters or else as a time series.
---@param fits hs.Fit[]
---@param lags? integer
---@return hs.Matrix? root with the rows of each fit in turn
---@return any ... as from `core.dependent_covariance`
function inference.dependent(fits, lags)
  local losses, residuals, thin = {}, {}, false
  for i, fit in ipairs(fits) do
    losses[i], residuals[i] = as_fitted(fit), (select(2, weights.examined(fit)))
    thin = thin or choice.is_quantile(fit) and choice.is_thin(fit)
  end
  return core.dependent_covariance(inference.sample(fits[1]), losses, residuals, thin, fits[1].clock.left, lags)
end

--- Sets the method and the root, or else says why there are none.
---@param inferred hs.Inference
---@param fit hs.Fit
---@param settings table
---@return string? why_not
local function estimate(inferred, fit, settings)
  local sample, _, residuals = inference.sample(fit), weights.examined(fit)
  local why_not
  local asked = settings.se == "nid" and sample.clusters and "cluster" or settings.se
  for _, method in ipairs(asked == "auto" and choice.usual_methods(fit) or { asked }) do
    local loss = method == "bootstrap" and fit.asked or as_fitted(fit)
    local start, seed, resamples = core.seconds(), settings.seed, settings.resamples
    local root, outcome, stopped, series
    if fit.perfect then -- no noise, and so no error
      root = require("halfspace.join").columns(core.column_apply("*", fit.beta, 0))
    elseif method == "cluster" or method == "hac" then
      root, outcome, stopped, series = inference.dependent({ fit }, settings.lags)
    else
      local most, left = asked == "auto" and AFFORDABLE_IF_DISCRETE or math.huge, fit.clock.left
      root, outcome, stopped = core.covariance(sample, loss, residuals, method, left, seed, resamples, fit.beta, most)
    end
    fit.clock.left = fit.clock.left - (core.seconds() - start)
    if root then
      inferred.method, inferred.seen, inferred.blind = method, root, outcome
      inferred.clusters = fit.frame.cluster_count
      if inferred.clusters then
        inferred.df = math.min(inferred.clusters - 1, inferred.df)
      elseif series then
        inferred.df = math.max(math.floor(10 * series.freedom + 0.5) / 10, 1)
        inferred.lags, inferred.prewhitened, inferred.series = series.lags, not settings.lags, series
      end
      if method == "bootstrap" or method == "discrete" then
        inferred.seed, inferred.resamples = math.tointeger(seed), math.tointeger(resamples)
      end
      return nil
    end
    why_not = why_not or ("%s failed, as %s"):format(method, outcome)
    if stopped then
      break
    end
  end
  return why_not
end

--- 1 where a condition holds, and NaN elsewhere.
---@param truths any
---@return any
local function only(truths)
  return core.column_apply("/", truths, truths)
end

--- The degrees of freedom that each row or cluster behind an error gives it. For local only the half between the
--- quartiles count, for the bootstrap fewer as τ leaves the middle, and in a series as many as the whole has for each.
---@param inferred hs.Inference
---@param fit hs.Fit
---@return number
local function share(inferred, fit)
  local tau = fit.tau or 0.5
  return inferred.clusters and 1
    or inferred.lags and math.min(inferred.df / (fit.rows - fit.rank), 4 * tau * (1 - tau))
    or inferred.method == "local" and 0.5
    or 4 * tau * (1 - tau)
end

--- Rows or clusters of less leverage than this cannot bring the degrees of freedom below plenty.
---@param inferred hs.Inference
---@param fit hs.Fit
---@return number
function inference.least_leverage(inferred, fit)
  return share(inferred, fit) / (4 * choice.PLENTY)
end

--- Whether the errors draw on the whole table, so that all have its degrees of freedom.
---@param inferred hs.Inference
---@param fit hs.Fit
---@return boolean
function inference.is_pooled(inferred, fit)
  return inferred.method == "iid" or inferred.method == "nid" and choice.is_quantile(fit)
end

--- An error that is estimated from the rows behind it has no more degrees of freedom than there are such rows.
--- Clusters give one fewer, since their scores sum to zero.
---@param inferred hs.Inference
---@param fit hs.Fit
---@param rows hs.Vector|number behind each
---@param X? hs.AnyMatrix the combinations, unless they are the coefficients
---@param jointly? boolean whether they are tested together
---@return any
function inference.freedom(inferred, fit, rows, X, jointly)
  local apply, restrictions = core.column_apply, jointly and #X or 1
  if inference.is_pooled(inferred, fit) then
    return apply("+", apply("*", apply(">", rows, 0), 0), inferred.df)
  elseif inferred.prewhitened and inferred.series.rho > 0 then
    local cost = require("halfspace.fit.dependence").cost_of_rho(inferred.series, fit.rows, X, jointly)
    rows = apply("/", apply("pmin", rows, fit.rows), cost)
  end
  local tenths = apply("round", apply("*", apply("-", rows, inferred.clusters and 1 or 0), 10 * share(inferred, fit)))
  local own = apply("pmax", apply("/", tenths, 10), 1)
  local scarce = apply("<", own, choice.PLENTY * restrictions)
  return apply("pmin", apply("/", own, scarce), inferred.df) -- plenty becomes infinite
end

--- The standard error and the degrees of freedom of each row of X, or else of each coefficient.
---@param inferred hs.Inference
---@param fit hs.Fit
---@param X? hs.AnyMatrix
---@return hs.Vector errors NaN where there is none
---@return hs.Vector freedom likewise
function inference.errors(inferred, fit, X)
  local apply, df = core.column_apply, inferred.df ---@type any, any
  local discrete = inferred.method == "discrete" and not fit.perfect
  local errors = core.fitted_errors(inferred.seen, X, discrete and fit.rank or nil, inferred.level)
  if inferred.method ~= "iid" and not fit.perfect then
    local least = inference.least_leverage(inferred, fit)
    local rows = choice.rows_behind(fit, inference.sample(fit), X, least, inferred.blind)
    errors, df = apply("*", errors, only(apply(">", rows, 0))), inference.freedom(inferred, fit, rows, X)
  end
  errors = X and errors or apply("*", errors, only(apply("==", fit.beta, fit.beta)))
  return errors, apply("+", apply("*", errors, 0), df)
end

--- `seen`, with the rows of a discrete fit lengthened to its errors, which may exceed the resamples' spread.
---@param inferred hs.Inference
---@param fit hs.Fit
---@return hs.Matrix
function inference.stretched(inferred, fit)
  if inferred.method ~= "discrete" or fit.perfect then
    return inferred.seen
  end
  local errors = core.fitted_errors(inferred.seen, nil, fit.rank, inferred.level)
  return weights.scale_rows(inferred.seen, core.column_apply("/", errors, core.fitted_errors(inferred.seen)))
end

---@param fit hs.Fit
---@param options? hs.InferenceOptions
---@return hs.Inference
function inference.infer(fit, options)
  local given, settings = check.options("fit:inference", options, inference.OPTIONS), {}
  for key, usual in pairs(USUAL) do
    settings[key] = given[key] or fit.options[key] or usual
  end
  settings.lags = given.lags or settings.se == "hac" and fit.options.lags or nil
  settings.cluster, settings.counts = fit.frame.clusters, fit.frame.counts
  inference.check(settings, fit.loss, fit.penalised)
  inference.check_rows(settings, fit.rows)

  local start, df = core.seconds(), weights.observations(fit.frame) - fit.rank
  local none = core.column_apply("*", fit.beta, 0 / 0)
  local inferred = { method = "none", level = settings.level, df = df, notes = {} }
  inferred.std_error, inferred.freedom, inferred.critical = none, none, 0 / 0
  local why_not = settings.se ~= "none" and (choice.obstacle(fit, settings.se, df) or estimate(inferred, fit, settings))
  if why_not then
    table.insert(inferred.notes, "No standard errors: " .. why_not .. ".")
  elseif inferred.seen then
    inferred.std_error, inferred.freedom = inference.errors(inferred, fit)
    local kept = only(core.column_apply(">", inferred.freedom, 0))
    inferred.root = weights.scale_rows(inference.stretched(inferred, fit), kept)
    inferred.critical = core.student_critical(settings.level, { inferred.df })[1]
    cautions.add(inferred, fit)
  end

  local critical, lower, upper, t, p = core.student_critical(settings.level, inferred.freedom), {}, {}, {}, {}
  for j, error in ipairs(inferred.std_error) do
    lower[j], upper[j] = fit.beta[j] - critical[j] * error, fit.beta[j] + critical[j] * error
    t[j] = error > 0 and fit.beta[j] / error or 0 / 0
    p[j] = core.fisher_tail(t[j] ^ 2, 1, inferred.freedom[j])
  end
  inferred.lower, inferred.upper = core.vector(lower), core.vector(upper)
  inferred.t, inferred.p = core.vector(t), core.vector(p)
  inferred.seconds = core.seconds() - start
  return inferred
end

return inference
