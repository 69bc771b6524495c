--- Races the interior-point method against Clarabel on quadratic programs; records the result in chapters/data, and
--- refreshes appendix D. Run it from the top of the checkout, on a quiet machine:
---     build/halfspace run lua/tools/bench/quadratic.lua PYTHON FOLDER
--- PYTHON is the one that cones.lua takes, and FOLDER holds QPS files. It takes about a minute.
local hs = require "halfspace"
local race = require "tools.bench.cones_race"
local system = require "halfspace.system"

local python, folder = ...
assert(folder, "name a Python that has clarabel, ecos and cvxpy, and a folder of QPS files")

--- Models of common kinds. The first five kinds were used in tuning; tune nothing on the others.
---@type table<string, fun(model: hs.Model, random: hs.Random, m: integer, n: integer)>
local MODELS = {}

--- Markowitz's portfolio of n assets, whose risk has m factors.
function MODELS.portfolio(model, random, m, n)
  local x = model:variable(n, { lower = 0 })
  local risk = hs.sum_squares(random:matrix(m, n) * x) + hs.sum_squares(x)
  model:minimize(risk - hs.dot(random:vector(n), x))
  model:subject_to(hs.eq(hs.sum(x), 1))
end

--- A support vector machine for m points, each multiplied by its label, in n dimensions.
function MODELS.classifier(model, random, m, n)
  local w = model:variable(n)
  model:minimize(hs.sum_squares(w) + hs.sum(hs.pos(1 - random:matrix(m, n) * w - hs.sum(w) / math.sqrt(n))))
end

--- The lasso, with m rows and n coefficients.
function MODELS.lasso(model, random, m, n)
  local A, x = random:matrix(m, n), model:variable(n)
  model:minimize(hs.sum_squares(A * x - A:column(1) - random:vector(m)) + 2 * math.sqrt(m) * hs.norm1(x))
end

--- Steers n states towards zero for m steps, with half as many bounded controls.
function MODELS.control(model, random, m, n)
  local states, controls = model:matrix(m + 1, n), model:matrix(m, n // 2, { lower = -0.1, upper = 0.1 })
  local A, B = random:matrix(n, n) * (0.9 / math.sqrt(n)), random:matrix(n // 2, n)
  model:minimize(hs.sum_squares(states:flatten()) + 0.1 * hs.sum_squares(controls:flatten()))
  model:subject_to(hs.eq(states[1], random:vector(n)))
  model:subject_to(hs.eq(states:slice(2, m + 1, 1, n), states:slice(1, m, 1, n) * A + controls * B))
end

--- Smooths m noisy values, with a penalty of n on the total variation.
function MODELS.smoothing(model, random, m, n)
  local x, y = model:variable(m), random:vector(m)
  for i = 1, m do
    y[i] = y[i] + 3 * (i // 50 % 2)
  end
  model:minimize(hs.sum_squares(x - y) + n * hs.norm1(x:slice(2, m) - x:slice(1, m - 1)))
end

--- Huber's fit of m rows with n coefficients, which may not be negative.
function MODELS.huber(model, random, m, n)
  local A, x = random:matrix(m, n), model:variable(n, { lower = 0 })
  model:minimize(hs.sum(hs.huber(A * (x - random:vector(n)) - random:vector(m), 1)))
end

--- The rising sequence nearest to m noisy values, whose trend rises by n in all.
function MODELS.isotonic(model, random, m, n)
  local x, y = model:variable(m), random:vector(m)
  for i = 1, m do
    y[i] = y[i] + n * i / m
  end
  model:minimize(hs.sum_squares(x - y))
  model:subject_to(hs.ge(x:slice(2, m), x:slice(1, m - 1)))
end

--- The nearest table of m by n, with no negative entry, whose rows and columns have equal sums.
function MODELS.balancing(model, random, m, n)
  local X = model:matrix(m, n, { lower = 0 })
  model:minimize(hs.sum_squares(X:flatten() - random:vector(m * n)))
  model:subject_to(hs.eq(X * hs.ones(n), n))
  model:subject_to(hs.eq(X:transpose() * hs.ones(m), m))
end

--- A membrane of m by n points, which is pressed down onto a rough floor.
function MODELS.membrane(model, random, m, n)
  local X = model:matrix(m, n, { lower = random:matrix(m, n) })
  local down, across = X:slice(2, m, 1, n) - X:slice(1, m - 1, 1, n), X:slice(1, m, 2, n) - X:slice(1, m, 1, n - 1)
  model:minimize(hs.sum_squares(down:flatten()) + hs.sum_squares(across:flatten()) + hs.sum(X))
end

--- The nearest point, in n dimensions, of a polyhedron with m sides.
function MODELS.projection(model, random, m, n)
  local x = model:variable(n)
  model:minimize(hs.sum_squares(x - random:vector(n)))
  model:subject_to(hs.le(random:matrix(m, n) * x, random:vector(m, "uniform")))
end

local TUNED = 10 -- so many of these
---@type any[][]
local SIZES = {
  { "portfolio", 10, 300 },
  { "portfolio", 50, 5000 },
  { "classifier", 200, 10 },
  { "classifier", 5000, 50 },
  { "lasso", 50, 100 },
  { "lasso", 300, 1000 },
  { "control", 20, 10 },
  { "control", 200, 40 },
  { "smoothing", 500, 5 },
  { "smoothing", 50000, 5 },
  { "huber", 200, 10 },
  { "huber", 5000, 40 },
  { "isotonic", 500, 5 },
  { "isotonic", 50000, 5 },
  { "balancing", 15, 20 },
  { "balancing", 150, 200 },
  { "membrane", 15, 20 },
  { "membrane", 120, 150 },
  { "projection", 60, 30 },
  { "projection", 800, 300 },
}

---@param set string
---@param name string
---@param lp hs.Program
local function add(set, name, lp)
  local data = lp:data() --[[@as table]]
  data.A, data.Q = data.A.entries, data.Q and data.Q.entries or {}
  race.add(set, name, race.solve(lp), { quadratic = data })
end

for _, file in ipairs(system.list(folder, "^.*%.qps%.?g?z?$")) do
  add("files", file:match "^(.*)%.qps", hs.read(folder .. "/" .. file))
end
for seed, row in ipairs(SIZES) do
  local model = hs.model()
  MODELS[row[1]](model, hs.random(seed), row[2], row[3])
  local lp = model:program()
  add(seed <= TUNED and "generated" or "unseen", ("%s %d×%d"):format(row[1], lp.rows, lp.columns), lp)
end
race.finish("quadratic", python)
