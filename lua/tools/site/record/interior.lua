--- Recorders of the three interior methods: chapters 9 to 11.
local canvas = require "tools.site.canvas"
local central_path = require "halfspace.book.central_path"
local html = require "tools.site.html"
local run = require "tools.site.record.run"

local interior = {}

local ACCEPTED = "The certificate accepts this point as optimal."
local WEIGHTS = { "x₁", "x₂", "x₃", "x₄", "x₅", "d₁", "d₂", "d₃", "d₄", "d₅", "τ", "κ", "θ" }

---@return site.Recording
function interior.karmarkar()
  local steps = run.watch(run.pentagon, { method = "karmarkar" })
  local introduction = "This is the solver's own run, with $`\\alpha = \\tfrac12`$. The potential falls by nearly the "
    .. "same amount at each step, while the weights that are zero at the optimum die away."
  local last, heaviest = steps[#steps], 0
  for _, it in ipairs(steps) do
    heaviest = math.max(heaviest, table.unpack(it.w))
  end
  return run.recording(steps, introduction, function(it, k)
    local path = run.plane({ -0.6, 7.6 }, { -0.6, 4.8 }):region(run.pentagon)
    local x, y = { -1, last.iteration + 2 }, { 1.12 * last.potential, -0.12 * last.potential }
    local potential = canvas { title = "the potential", xlabel = "iteration", x = x, y = y, low = true }
    run.trail(potential, steps, k, function(step)
      return { step.iteration, step.potential }
    end)
    x, y = { 0.3, #WEIGHTS + 0.7 }, { 0, 1.05 * heaviest }
    local weights = canvas { title = "the point w in the simplex", x = x, y = y, names = WEIGHTS, low = true }
    for j, w in ipairs(it.w) do
      weights:bar(j, 0, w, "karmarkar")
    end
    local note = k == 1 and "We start at the centre of the simplex, where every weight is 1."
      or ("The potential fell by %s, and θ by %.0f%%."):format(
        html.number(steps[k - 1].potential - it.potential, 3),
        100 * (1 - it.theta / steps[k - 1].theta)
      )
    return note, { run.trail(path, steps, k), potential, weights }, {
      html.table {
        { "x", run.tuple(it.x) },
        { "cost", run.decimal(it.objective) },
        { "potential", it.potential },
        { "θ", it.theta },
      },
    }
  end)
end

--- The whole pentagon and a close-up, each with the central path and the run so far.
---@param steps hs.Iteration[]
---@param k integer
---@param optimum hs.Numbers
---@param close_up site.Canvas
---@return site.Canvas[]
local function beside_the_path(steps, k, optimum, close_up)
  local curve = central_path(run.pentagon):points { 2, 2 }
  curve[#curve + 1] = { optimum[1], optimum[2] }
  local pictures = { run.plane({ -0.5, 7.5 }, { -0.5, 6.8 }):region(run.pentagon), close_up }
  for _, picture in ipairs(pictures) do
    run.trail(picture:curve(curve, "black dashed thin"), steps, k)
  end
  return pictures
end

local PLACES = {
  ["shifted centre"] = "This is a centre, but of a program whose walls have been moved to let the point in.",
  between = "Newton's method is on its way to the centre for this μ, which is ringed.",
  centre = "The point is on the central path, so μ can fall.",
}

---@return site.Recording
function interior.log_barrier()
  local steps, result = run.watch(run.pentagon, { method = "log-barrier" })
  local introduction = "This is the solver's own run, one Newton step at a time. The dashed curve is the central "
    .. "path. Watch the decrement square itself, and then jump when $`\\mu`$ falls."
  return run.recording(steps, introduction, function(it, k)
    local first, last = k, k -- of the steps with this μ
    while steps[first - 1] and steps[first - 1].mu == it.mu do
      first = first - 1
    end
    while steps[last + 1] and steps[last + 1].mu == it.mu do
      last = last + 1
    end
    local close_up = run.close_up(result.x, { it.x, steps[first].x, steps[last].x })
    local pictures = beside_the_path(steps, k, result.x, close_up)
    local centred = steps[last].place ~= "between"
    for _, picture in ipairs(centred and pictures or {}) do
      picture:ring(steps[last].x, "black thin")
    end
    local note = centred and PLACES[it.place] or "Newton's method has begun on the last value of μ."
    return k == #steps and ACCEPTED or note, pictures, {
      html.table { { "x", run.tuple(it.x) }, { "cost", run.decimal(it.objective) } },
      html.table { { "μ", it.mu }, { "decrement", html.number(it.decrement, 2) } },
    }
  end)
end

---@return site.Recording
function interior.interior_point()
  local steps, result = run.watch(run.pentagon, { method = "interior-point" })
  local introduction = "This is the solver's own run. From each point, the orange arrow is the predictor and "
    .. "the blue one is the corrected step that is taken. The dashed curve is the central path."
  return run.recording(steps, introduction, function(it, k)
    local following = steps[k + 1]
    local ahead = following or it
    local middle = { (it.x[1] + ahead.x[1]) / 2, (it.x[2] + ahead.x[2]) / 2 }
    local pictures = beside_the_path(steps, k, result.x, run.close_up(middle, { it.x, ahead.predictor }))
    local tables = { html.table { { "x", run.tuple(it.x) }, { "cost", run.decimal(it.objective) }, { "μ", it.mu } } }
    if not following then
      return ACCEPTED, pictures, tables
    end
    for _, picture in ipairs(pictures) do
      picture:arrow(it.x, following.predictor, "orange dashed"):arrow(it.x, following.x, "blue")
    end
    tables[2] = html.table {
      { "σ", following.sigma },
      { "primal step", following.primal_step },
      { "dual step", following.dual_step },
    }
    local note = ("The predictor aims at μ = 0 and reaches %s. The corrector aims at σμ = %s."):format(
      run.tuple { following.predictor[1], following.predictor[2] },
      html.number(following.sigma * it.mu, 2)
    )
    return note, pictures, tables
  end)
end

return interior
