-- Chapter 19. A million rows.
local book = require "halfspace.book"
local hs = require "halfspace"

local near = book.within_relative(1e-9)

--- n points about the line y = 1 + x/2, with heavy-tailed noise.
---@param n integer
---@param seed integer
---@return { x: hs.Vector, y: hs.Vector }
local function cloud(n, seed)
  local random = hs.random(seed)
  local x = random:vector(n, "uniform") * 10
  return { x = x, y = x / 2 + 1 + random:vector(n) / (random:vector(n, "uniform") + 0.3) }
end

--- Fits, and lists the steps that screening took.
---@param data table
---@param options table
---@return hs.Fit, hs.Iteration[]
local function watched(data, options)
  local steps = {}
  options.on_iteration = function(it)
    steps[#steps + 1] = it
  end
  return hs.fit(data, "y ~ x", options), steps
end

book.section("band", function()
  local data = cloud(4000, 19)
  local fit, steps = watched(data, { loss = "l1" })
  local figure = hs.figure { xlabel = "x", ylabel = "y", yrange = { -3, 10 }, legend = "top left", rough = true }
  figure:points(data.x, data.y, { color = "light", size = 0.3, backdrop = true })
  for _, step in ipairs(steps) do
    if step.action == "fold" and step.rows < 600 then
      local points = {}
      for l, k in ipairs(step.band) do
        points[l] = { data.x[k], data.y[k] }
      end
      figure:points(points, { color = "l1", size = 0.4, label = "the rows that are kept" })
      break
    end
  end
  local held = {}
  for k, r in ipairs(fit.residuals) do
    held[#held + 1] = r == 0 and { data.x[k], data.y[k] } or nil
  end
  assert(#held == 2)
  figure:points(held, { color = "red", highlight = true, label = "the two on the fitted line" }):save "19-band.svg"
end)

book.section("by-hand", function()
  local y, guess, width = { 1, 2, 4, 7, 8, 10, 15, 21, 40 }, 9, 2
  local kept, fold = {}, 0
  for _, reading in ipairs(y) do
    if math.abs(reading - guess) <= width then
      kept[#kept + 1] = reading
    else
      fold = fold + (reading > guess and 1 or -1)
    end
  end
  local dual = hs.lp { maximize = true, c = kept, A = { hs.ones(#kept) }, b = { -fold }, lower = -1, upper = 1 }
  local result = hs.solve(dual)
  print(("kept %s, fold %d: lambda %s, beta %g"):format(hs.vector(kept), fold, result.x, result.duals[1]))
  -- claims
  assert(fold == 0 and near(result.duals[1], 8))
end)

book.section("doubt", function()
  local n, sizes, measured, predicted = 20000, { 40, 160, 640, 2560 }, {}, {}
  local data = cloud(n, 4)
  local whole = hs.fit(data, "y ~ x", { loss = "l1" })
  for i, m in ipairs(sizes) do
    local crossed, trials = 0, 7
    for trial = 1, trials do
      local first, last = (trial - 1) * m + 1, trial * m
      local part = hs.fit({ x = data.x:slice(first, last), y = data.y:slice(first, last) }, "y ~ x", { loss = "l1" })
      for _, product in ipairs((data.y - part:predict(data)) * whole.residuals) do
        crossed = crossed + (product < 0 and 1 or 0)
      end
    end
    measured[i], predicted[i] = crossed / trials, 0.4 * n * math.sqrt(2 / m)
    assert(measured[i] > predicted[i] / 2 and measured[i] < 2 * predicted[i])
  end
  local figure = hs.figure { xlabel = "rows in the sample, m", ylabel = "rows on the wrong side", log = "xy" }
  figure:curve(sizes, predicted, { color = "grey", label = "0.4 n √(p/m)" })
  figure:points(sizes, measured, { color = "l1", label = "mean of seven samples" }):save "19-doubt.svg"
end)

book.section("smoothing", function()
  ---@param title string
  local function panel(title)
    local xticks = { { -1, "−M" }, 0, { 1, "M" } }
    return hs.figure { title = title, xlabel = "residual r", xrange = { -2.5, 2.5 }, xticks = xticks }
  end
  local loss = panel("loss"):curve(math.abs, { color = "l1" })
  loss:curve(function(r)
    return math.abs(r) < 1 and (r * r + 1) / 2 or math.abs(r)
  end, { color = "red", dash = "dashed" })
  local slope = panel("slope"):curve({ -2.5, 0, 0, 2.5 }, { -1, -1, 1, 1 }, { color = "l1", label = "L1" })
  slope:curve({ -2.5, -1, 1, 2.5 }, { -1, -1, 1, 1 }, { color = "red", dash = "dashed", label = "smoothed" })
  hs.figure({ panels = { loss, slope } }):save "19-smoothing.svg"
end)

book.section("algorithm", function()
  -- The L1 fit of y to the rows of X.
  local function screen(X, y, guess, width)
    local function residual(k, beta) return y[k] - hs.dot(hs.vector(X[k]), beta) end
    local side = {} -- ±1 for a folded row, and 0 for a kept one
    for k = 1, #y do side[k] = residual(k, guess) > 0 and 1 or -1 end
    while true do
      local c, A, f = {}, {}, 0 * guess
      for j = 1, #guess do A[j] = {} end
      for k = 1, #y do -- 1. fold
        if math.abs(residual(k, guess)) <= width then side[k] = 0 end
        f = f + side[k] * hs.vector(X[k])
        if side[k] == 0 then
          c[#c + 1] = y[k]
          for j = 1, #guess do A[j][#c] = X[k][j] end
        end
      end
      local dual = { maximize = true, c = c, A = A, b = -f, lower = -1, upper = 1 }
      local result = #c > 0 and hs.solve(hs.lp(dual)) or { status = "infeasible" } -- 2. solve
      print(("width %g, %d kept: %s"):format(width, #c, result.status))
      if result.status == "infeasible" then
        width = 2 * width
      else
        assert(result.status == "optimal")
        local crossed = 0 -- 3. check
        for k = 1, #y do
          if side[k] * residual(k, result.duals) < 0 then side[k], crossed = 0, crossed + 1 end
        end
        if crossed == 0 then return result.duals end
      end
    end
  end

  local X, y = {}, { 1, 2, 4, 7, 8, 10, 15, 21, 40 }
  for k = 1, #y do X[k] = { 1 } end
  local beta = screen(X, y, hs.vector { 18 }, 3)
  print(beta)
  -- claims
  assert(near(beta[1], 8))
end)

book.section("watch", function()
  local random = hs.random(1)
  local X = hs.columns(1, random:matrix(200000, 4))
  local y = X * hs.ones(5) + random:vector(200000)
  local widest = 0
  local fit = hs.fit(X, y, {
    loss = "l1",
    on_iteration = function(it)
      widest = it.action == "solve" and math.max(widest, it.rows) or widest
    end,
  })
  print(("%s; the simplex method saw at most ~%d rows"):format(fit.status, widest))
  -- claims
  assert(fit.status == "optimal" and widest < 400)
end)

book.section("funnel", function()
  local fit, steps = watched(cloud(1000000, 7), { loss = "l1" })
  print(fit.status, fit.beta)
  local numbers, rows, marks = {}, {}, { sample = {}, smooth = {}, fold = {}, solve = {}, ["too thin"] = {} }
  for k, step in ipairs(steps) do
    numbers[k], rows[k] = k, step.rows
    table.insert(marks[step.action], { k, step.rows })
  end
  local figure = hs.figure { xlabel = "step", ylabel = "rows in hand", log = "y", yrange = { 10, 1e6 }, rough = true }
  figure:curve(numbers, rows, { color = "light" })
  figure:points(marks.sample, { label = "draw a sample", color = "grey", mark = "ring" })
  figure:points(marks.smooth, { label = "Newton step", color = "red" })
  figure:points(marks.fold, { label = "keep a band", color = "l1", mark = "square" })
  figure:points(marks.solve, { label = "simplex", color = "black", mark = "diamond" }):save "19-funnel.svg"
  assert(fit.status == "optimal" and rows[#rows] < 200)
  for _, mark in ipairs(marks.smooth) do
    assert(mark[2] < 100000, "no Newton step sees more than a tenth of the rows")
  end
end)

book.section("too-thin", function()
  local kept, fold = { 15, 21 }, -5 -- a guess of 18 and a width of 3: one reading above, six below
  print(hs.solve(hs.lp { maximize = true, c = kept, A = { { 1, 1 } }, b = { -fold }, lower = -1, upper = 1 }).status)
  -- claims
  assert(hs.solve(hs.lp { c = kept, A = { { 1, 1 } }, b = { -fold }, lower = -1, upper = 1 }).status == "infeasible")
end)

book.section("ties", function()
  local random, data = hs.random(3), { x = {}, y = {} }
  for k = 1, 60000 do
    data.x[k] = random:integer(0, 9)
    data.y[k] = 2 + 3 * data.x[k] + random:integer(-1, 1)
  end
  local fit, steps = watched(data, { loss = "l1" })
  local zeros = 0
  for _, r in ipairs(fit.residuals) do
    zeros = zeros + (r == 0 and 1 or 0)
  end
  print(("beta = %s; %d residuals are zero; the last program had ~%d rows"):format(fit.beta, zeros, steps[#steps].rows))
  assert(near(fit.beta[1], 2) and near(fit.beta[2], 3) and zeros > 19000 and steps[#steps].rows < 500)
end)

book.section("answers", function()
  local function band(kept, fold)
    return hs.solve(hs.lp { maximize = true, c = kept, A = { hs.ones(#kept) }, b = { -fold }, lower = -1, upper = 1 })
  end
  assert(near(band({ 8, 10, 15 }, -2).duals[1], 8) and band({ 10, 15 }, -3).status == "infeasible", "19.1")
  local scale = 4e6 * math.sqrt(10)
  local m = (scale / 2) ^ (2 / 3)
  assert(near(scale / math.sqrt(m), 2 * m) and math.abs(3 * m - 1e5) < 5e3, "19.3")
end)
