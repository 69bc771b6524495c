--- Appendix D. It times nothing: it lays out what the scripts in lua/tools/bench recorded.
local book = require "halfspace.book"
local dkjson = require "dkjson"
local figures = require "halfspace.compare.figures"
local report = require "halfspace.compare.report"
local scores = require "halfspace.compare.scores"
local system = require "halfspace.system"
local text = require "halfspace.text"

---@param name string
---@return table setting, table[] entries
local function recorded(name)
  local entries = {}
  for line in io.lines(("%s/chapters/data/%s.jsonl"):format(system.root, name)) do
    entries[#entries + 1] = dkjson.decode(line)
  end
  return table.remove(entries, 1), entries
end

---@param entries table[]
---@param set string
---@return table[]
local function in_set(entries, set)
  local chosen = {}
  for _, entry in ipairs(entries) do
    chosen[#chosen + 1] = entry.set == set and entry or nil
  end
  return chosen
end

---@param setting table
---@param ... string[] further rows
local function print_setting(setting, ...)
  print(text.table({
    { "processor", setting.processor .. ", one thread" },
    { "system", setting.system },
    { "compiler", setting.compiler .. ", " .. setting.flags },
    { "versions", setting.halfspace .. ", " .. setting.blas },
    ...,
  }, "ll"))
end

local setting, contests = recorded "eight-methods"

---@param contest table
---@return string[]
local function methods_of(contest)
  local methods = {}
  for k, run in ipairs(contest.runs) do
    methods[k] = run.method
  end
  return methods
end

local methods = methods_of(contests[1])
local sets, names = {}, {}
for _, contest in ipairs(contests) do
  names[#names + 1] = not sets[contest.set] and contest.set or nil
  sets[contest.set] = sets[contest.set] or { methods = methods, contests = {} }
  table.insert(sets[contest.set].contests, contest)
end

book.section("methods-setting", function()
  local timing = ("the least of %d runs; one run if it takes over 0.1 s"):format(setting.repeats)
  print_setting(setting, { "time limit", setting.time_limit .. " s for each run" }, { "timing", timing })
end)

book.section("methods-ratios", function()
  for _, name in ipairs(names) do
    print(("%s, %s\n"):format(name, report.summary(sets[name], "seconds")))
  end
end)

book.section("methods-times", function()
  local rows = { { "" }, { "program" } }
  for k, method in ipairs(methods) do
    local first, second = method:match "^(%a+%-)(.*)"
    rows[1][k + 1], rows[2][k + 1] = first or "", second or method
  end
  for _, contest in ipairs(contests) do
    local row = { contest.name }
    for k, run in ipairs(contest.runs) do
      row[k + 1] = scores.PROVED[run.status] and text.number(1000 * run.seconds, 3) or run.status
    end
    rows[#rows + 1] = not contest.name:find ", seed" and row or nil
  end
  print(text.table(rows))
end)

book.section("methods-profile", function()
  local all = { methods = methods, contests = contests } ---@type table
  figures.figure(all, "profile"):save "D-eight-methods.svg"
end)

local fit_setting, fits = recorded "fits"

local TASKS = {
  { "l1", "L1, against quantreg" },
  { "nineteen", "19 quantiles, against quantreg" },
  { "huber", "Huber with its scale, against rlm" },
  { "minimax", "minimax, against HiGHS" },
  { "l2", "least squares, against .lm.fit" },
}

---@param entry table
---@return string
local function size_of(entry)
  return ("%de%d×%d"):format(tostring(entry.rows):sub(1, 1), #tostring(entry.rows) - 1, entry.columns)
end

book.section("fits-setting", function()
  print_setting(fit_setting, { "peers", fit_setting.peers })
end)

book.section("fits-ratios", function()
  for _, task in ipairs(TASKS) do
    local rows, row_of, column_of, logs, count, worst = { { "" } }, {}, {}, 0, 0, math.huge
    for _, entry in ipairs(fits) do
      if entry.task == task[1] then
        local size, ratio = size_of(entry), entry.peer and entry.peer_seconds / entry.call
        row_of[entry.shape], column_of[size] = row_of[entry.shape] or #rows + 1, column_of[size] or #rows[1] + 1
        rows[row_of[entry.shape]] = rows[row_of[entry.shape]] or { entry.shape }
        rows[1][column_of[size]] = size
        rows[row_of[entry.shape]][column_of[size]] = ratio and ("%.1f"):format(ratio) or "-"
        if ratio then
          logs, count, worst = logs + math.log(ratio), count + 1, math.min(worst, ratio)
        end
      end
    end
    print(("%s: mean %.1f, worst %.1f\n%s\n"):format(task[2], math.exp(logs / count), worst, text.table(rows)))
  end
end)

book.section("fits-times", function()
  local rows = { { "fit", "size", "hs.fit", "command", "peer", "" } }
  for _, task in ipairs(TASKS) do
    for _, entry in ipairs(fits) do
      if entry.task == task[1] and entry.shape == "plain" then
        local peer = entry.peer and 1e3 * entry.peer_seconds or "-"
        local name = task[2]:match "[^,]*"
        rows[#rows + 1] = { name, size_of(entry), 1e3 * entry.call, 1e3 * entry.command, peer, entry.peer }
      end
    end
  end
  print(text.table(rows, "lrrrrl"))
end)

book.section("fits-file", function()
  for _, entry in ipairs(fits) do
    if entry.task == "file" then
      print(text.table {
        { "", "seconds", "ratio" },
        { "Rscript, with fread and pfn", entry.peer_seconds },
        { "halfspace fit --se none", entry.call, ("%.1f"):format(entry.peer_seconds / entry.call) },
        { "halfspace fit, with standard errors", entry.command, ("%.1f"):format(entry.peer_seconds / entry.command) },
      })
    end
  end
end)

book.section("errors-ratios", function()
  local error_setting, entries = recorded "errors"
  local rows, row_of, least = { { "" } }, {}, math.huge
  for _, entry in ipairs(entries) do
    row_of[entry.task] = row_of[entry.task] or #rows + 1
    local row, ratio = rows[row_of[entry.task]] or { entry.task }, entry.peer_seconds / entry.seconds
    rows[1][#row + 1], rows[1][#row + 2] = entry.rows .. " rows", "ratio"
    row[#row + 1], row[#row + 2] = text.number(1000 * entry.seconds, 3), ("%.1f"):format(ratio)
    rows[row_of[entry.task]], least = row, math.min(least, ratio)
  end
  print_setting(error_setting, { "peers", error_setting.peers })
  print(("\n%s\n\nleast ratio %.1f"):format(text.table(rows), least))
end)

book.section("fits-cores", function()
  local rows = { { "", "size", "one thread", "two threads", "ratio" } }
  for _, entry in ipairs((select(2, recorded "cores"))) do
    local one, two = table.unpack(entry.seconds)
    rows[#rows + 1] = { entry.task, size_of(entry), 1e3 * one, 1e3 * two, ("%.1f"):format(one / two) }
  end
  print(text.table(rows))
end)

book.section("formulas-ratios", function()
  local formula_setting, entries = recorded "formulas"
  local rows, row_of, sizes, logs = { { "rows" } }, {}, {}, { 0, 0 }
  for _, entry in ipairs(entries) do
    local ratios = { entry.lm / entry.fit, entry.peer_predict / entry.predict }
    rows[1][#rows[1] + 1], sizes[entry.rows] = not sizes[entry.rows] and entry.rows or nil, true
    row_of[entry.case] = row_of[entry.case] or #rows + 1
    rows[row_of[entry.case]] = rows[row_of[entry.case]] or { entry.case:sub(#"y ~ " + 1) }
    table.insert(rows[row_of[entry.case]], ("%.1f (%.1f)"):format(ratios[1], ratios[2]))
    logs = { logs[1] + math.log(ratios[1]) / #entries, logs[2] + math.log(ratios[2]) / #entries }
  end
  print_setting(formula_setting, { "peers", formula_setting.peers })
  print(("\n%s\n\nmean %.1f (%.1f)"):format(text.table(rows), math.exp(logs[1]), math.exp(logs[2])))
end)

local search_setting, searches = recorded "integers"

book.section("integers-setting", function()
  print(text.table({
    { "processor", search_setting.processor .. ", one thread" },
    { "compiler", search_setting.compiler .. ", " .. search_setting.flags },
    { "versions", search_setting.halfspace .. ", " .. search_setting.peers },
    { "time limit", search_setting.time_limit .. " s for each run" },
    { "timing", ("the least of %d runs; one run if it takes over 0.3 s"):format(search_setting.repeats) },
  }, "ll"))
end)

local SEARCHES = {
  { "programs", "HiGHS", "SCIP", "GLPK", "with cuts" },
  { "harder", "HiGHS", "SCIP" },
  { "unseen", "HiGHS", "SCIP" },
  { "selection", "HiGHS" },
}

for _, set in ipairs(SEARCHES) do
  book.section("integers-" .. set[1], function()
    ---@param run { seconds: number, solved: boolean }
    ---@return string
    local function time(run)
      return (run.solved and "" or ">") .. text.number(1000 * run.seconds)
    end
    local rows, means = { { "", "nodes", "ours" } }, { "geometric mean", "", "" }
    for _, entry in ipairs(searches) do
      rows[#rows + 1] = entry.set == set[1] and { entry.name, entry.nodes, time(entry), entry = entry } or nil
    end
    for k = 1, #set - 1 do
      local logs, count = 0.0, 0
      for i = 2, #rows do
        local entry = rows[i].entry
        local ratio, solved = entry.peers[k].seconds / entry.seconds, entry.solved
        for _, peer in ipairs(entry.peers) do
          solved = solved or peer.solved
        end
        rows[i][2 * k + 2], rows[i][2 * k + 3] = time(entry.peers[k]), ("%.1f"):format(ratio)
        logs, count = logs + (solved and math.log(ratio) or 0), count + (solved and 1 or 0)
      end
      rows[1][2 * k + 2], rows[1][2 * k + 3] = set[k + 1], "ratio"
      means[2 * k + 2], means[2 * k + 3] = "", ("%.1f"):format(math.exp(logs / count))
    end
    rows[#rows + 1] = means
    print(text.table(rows))
  end)
end

-- ---- Networks

local network_setting, networks = recorded "networks"

book.section("networks-setting", function()
  local limit = { "time limit", network_setting.time_limit .. " s for each run of CLP, which is charged that" }
  print_setting(network_setting, { "peers", network_setting.peers }, limit)
end)

book.section("networks", function()
  local rows, groups = { { "program", "rows×columns", "", "ours", "CLP dual", "default", "ratio" } }, {}
  for _, entry in ipairs(networks) do
    local ratio, set = math.min(entry.dual, entry.default) / entry.seconds, entry.tuned and "tuned" or "unseen"
    rows[#rows + 1] = {
      ("%s, %s"):format(entry.kind, entry.name), ("%d×%d"):format(entry.rows, entry.columns), set,
      ("%.1f"):format(1000 * entry.seconds), ("%.0f"):format(1000 * entry.dual), ("%.0f"):format(1000 * entry.default),
      ("%.1f"):format(ratio),
    }
    for _, group in ipairs { entry.kind, set } do
      groups[group] = groups[group] or {}
      table.insert(groups[group], math.log(ratio))
    end
  end
  print(text.table(rows, "lrlrrrr") .. "\n")
  rows = { { "geometric mean of", "ratio" } }
  for k, group in ipairs { "transportation", "assignment", "flow", "tuned", "unseen" } do
    rows[k + 1] = { group, ("%.1f"):format(math.exp(require("halfspace").sum(groups[group]) / #groups[group])) }
  end
  print(text.table(rows))
end)

-- ---- Linear programs

local race, races = recorded "programs"
local SOLVERS = { "halfspace", "HiGHS", "CLP", "GLPK" }
local RACE_SETS = { "files", "shuffled", "generated" }

--- A run with no answer, or a wrong one, is charged the whole time limit.
local function charged(run)
  return (run.status == "limit" or run.status == "failed" or run.disagrees) and race.time_limit or run.seconds
end

local function fastest_peer(entry)
  return math.min(charged(entry.runs[2]), charged(entry.runs[3]), charged(entry.runs[4] or entry.runs[3]))
end

local function mean_of(chosen, measure)
  local logs = 0
  for _, entry in ipairs(chosen) do
    logs = logs + math.log(measure(entry))
  end
  return math.exp(logs / #chosen)
end

local function print_races(chosen)
  local last = #chosen[1].runs + 2
  local rows = { { "program", table.unpack(SOLVERS, 1, last - 2) } }
  rows[1][last] = "ratio"
  for k, entry in ipairs(chosen) do
    rows[k + 1] = { entry.name, [last] = ("%.2f"):format(fastest_peer(entry) / charged(entry.runs[1])) }
    for l, run in ipairs(entry.runs) do
      local timed = charged(run) == run.seconds and run.status ~= "limit"
      rows[k + 1][l + 1] = timed and ("%.1f"):format(1000 * run.seconds) or run.disagrees and "disagrees" or run.status
    end
  end
  print(text.table(rows, "lrrrrr"))
end

book.section("programs-setting", function()
  local except = race.left_out ~= "" and ", except " .. race.left_out or ""
  print_setting(
    race,
    { "peers", race.peers },
    { "files", ("those of %s with %d nonzeros or more%s"):format(race.folder, race.least_nonzeros, except) },
    { "time limit", race.time_limit .. " s for each run" },
    { "timing", ("the least of %d runs; one run if it takes over %g s"):format(race.repeats, race.long) }
  )
end)

book.section("programs-ratios", function()
  local rows = { { "set", "solver", "answered", "disagree", "mean ms", "ratio" } }
  for _, set in ipairs(RACE_SETS) do
    local chosen, ours = in_set(races, set), nil
    for k = 1, #SOLVERS + 1 do
      local answered, wrong = 0, 0
      local mean = mean_of(chosen, function(entry)
        local seconds = SOLVERS[k] and charged(entry.runs[k]) or fastest_peer(entry)
        answered = answered + (seconds < race.time_limit and 1 or 0)
        wrong = wrong + (SOLVERS[k] and entry.runs[k].disagrees and 1 or 0)
        return seconds
      end)
      ours = ours or mean
      local label, name = k == 1 and ("%s (%d)"):format(set, #chosen) or "", SOLVERS[k] or "best peer on each"
      rows[#rows + 1] = { label, name, answered, wrong, ("%.1f"):format(1000 * mean), ("%.2f"):format(mean / ours) }
    end
  end
  print(text.table(rows, "llrrrr"))
end)

book.section("programs-structured", function()
  local _, entries = recorded "structured"
  for _, set in ipairs { "tuned", "unseen" } do
    local chosen = in_set(entries, set)
    print(("%s: mean ratio %.2f\n"):format(set, mean_of(chosen, function(entry)
      return fastest_peer(entry) / charged(entry.runs[1])
    end)))
    print_races(chosen)
    io.write(set == "tuned" and "\n" or "")
  end
end)

book.section("programs-profile", function()
  local files, colours = in_set(races, "files"), { "black", "blue", "green", "orange" }
  local figure = require("halfspace").figure {
    xlabel = "τ: time as a multiple of the fastest solver's",
    ylabel = "share answered within τ",
    log = "x",
    xrange = { 1, 100 },
    yrange = { -0.02, 1.02 },
    legend = "bottom right",
  }
  for k, solver in ipairs(SOLVERS) do
    local ratios, points = {}, { { 1, 0 } }
    for _, entry in ipairs(files) do
      local seconds = charged(entry.runs[k])
      local least = math.min(fastest_peer(entry), charged(entry.runs[1]))
      ratios[#ratios + 1] = seconds < race.time_limit and seconds / least or nil
    end
    table.sort(ratios)
    for l, ratio in ipairs(ratios) do
      points[ratio == 1 and 1 or #points + 1] = ratio <= 100 and { ratio, l / #files } or nil
    end
    points[#points + 1] = { 100, points[#points][2] }
    figure:steps(points, { label = solver, color = colours[k] })
  end
  figure:save "D-programs.svg"
end)

book.section("programs-worst", function()
  local files, losses = in_set(races, "files"), 0
  table.sort(files, function(a, b)
    local u, v = fastest_peer(a) / charged(a.runs[1]), fastest_peer(b) / charged(b.runs[1])
    return u < v or u == v and a.name < b.name
  end)
  for _, entry in ipairs(files) do
    losses = losses + (fastest_peer(entry) < charged(entry.runs[1]) and 1 or 0)
  end
  print(("some peer is faster on %d of the %d files\n"):format(losses, #files))
  print_races(table.move(files, 1, math.max(losses, 10), 1, {}))
end)

book.section("programs-generated", function()
  print_races(in_set(races, "generated"))
end)

book.section("mm", function()
  local facts, tables = recorded "mm"
  print_setting(facts, { "peer", facts.peer }, { "timing", "the least of repeated runs" })
  local rows = { { "rows", "columns", "clean: ms", "lmrob ms", "clean", "vertical", "leverage" } }
  local logs, least, smaller, larger, unfinished = 0, math.huge, 0, 0, 0
  for _, fit in ipairs(tables) do
    if fit.shape == "clean" then
      rows[#rows + 1] = { fit.rows, fit.columns, ("%.2f"):format(1e3 * fit.seconds), ("%.1f"):format(1e3 * fit.lmrob) }
    end
    local ratio = fit.lmrob / fit.seconds
    table.insert(rows[#rows], ("%.1f"):format(ratio))
    logs, least = logs + math.log(ratio), math.min(least, ratio)
    smaller = smaller + (fit.scale_ratio < 1 - facts.same_scale and 1 or 0)
    larger = larger + (fit.scale_ratio > 1 + facts.same_scale and 1 or 0)
    unfinished = unfinished + (fit.converged and 0 or 1)
  end
  print("\n" .. text.table(rows, "r"))
  print(("\nThe ratio's geometric mean is %.1f, and its least is %.1f."):format(math.exp(logs / #tables), least))
  print(("Of %d tables, our scale is smaller in %d and larger in %d."):format(#tables, smaller, larger))
  print(("lmrob did not converge in %d."):format(unfinished))
end)

book.section("algebra", function()
  local facts, calls = recorded "algebra"
  local timing = ("the least of %d medians, each of %d calls, in processor time"):format(facts.rounds, facts.repeats)
  local matrices = ("%d by %d, with normal entries; H = AAᵀ + I"):format(facts.size, facts.size)
  print_setting(facts, { "peer", "NumPy " .. facts.numpy }, { "matrices", matrices }, { "timing", timing })
  local rows = { { "call", "ms", "NumPy ms", "ratio" } }
  for k, entry in ipairs(calls) do
    local ours, theirs = 1e3 * entry.seconds, 1e3 * entry.numpy
    rows[k + 1] = { entry.call, ("%.1f"):format(ours), ("%.1f"):format(theirs), ("%.2f"):format(ours / theirs) }
  end
  print("\n" .. text.table(rows))
end)

local growth_setting, timings = recorded "growth"

--- A call's time at its kth size, which is the limit if it passed that.
---@param entry table
---@param k integer
---@return number
local function seconds_at(entry, k)
  return entry.seconds[k] or growth_setting.time_limit
end

book.section("growth-setting", function()
  print_setting(growth_setting, { "timing", "one run, in a new process, with its inputs made beforehand" })
end)

book.section("growth-groups", function()
  local rows, row_of = { { "n counts", "calls", "least n", "ms", "most n", "ms" } }, {}
  for _, entry in ipairs(timings) do
    if entry.call then
      row_of[entry.counts] = row_of[entry.counts] or #rows + 1
      local row = rows[row_of[entry.counts]] or { entry.counts, 0, entry.sizes[1], 0, entry.sizes[#entry.sizes], 0 }
      row[2] = row[2] + 1
      row[4], row[6] = math.max(row[4], seconds_at(entry, 1)), math.max(row[6], seconds_at(entry, #entry.sizes))
      rows[row_of[entry.counts]] = row
    end
  end
  for k = 2, #rows do
    local row = rows[k]
    rows[k] = { row[1], tostring(row[2]), tostring(row[3]), ("%.1f"):format(1e3 * row[4]), tostring(row[5]) }
    rows[k][6] = ("%.0f"):format(1e3 * row[6])
  end
  print(text.table(rows))
end)

book.section("growth-steepest", function()
  local rows = { { "growth", "seconds", "most n", "call" } }
  for _, entry in ipairs(timings) do
    if entry.call and #entry.sizes == 3 and seconds_at(entry, 3) >= 0.25 then
      local growth, call = seconds_at(entry, 3) / seconds_at(entry, 2), entry.call:gsub("^tostring%((.*)%)$", "%1")
      local shown = #call > 72 and call:sub(1, 71) .. "…" or call
      local row = { ("%.0f"):format(growth), text.number(seconds_at(entry, 3), 2), tostring(entry.sizes[3]), shown }
      rows[#rows + 1] = growth > 30 and row or nil
    end
  end
  print(text.table(rows, "rrrl"))
end)

book.section("growth-chapters", function()
  local slowest, total = { seconds = 0 }, 0
  for _, entry in ipairs(timings) do
    if entry.chapter then
      slowest, total = entry.seconds > slowest.seconds and entry or slowest, total + entry.seconds
    end
  end
  print(("the slowest is %s, at %.1f s; all together take %.0f s"):format(slowest.chapter, slowest.seconds, total))
  assert(slowest.seconds < 10, "any chapter runs in under ten seconds")
end)

local web_setting, web = recorded "browser"

--- The entries of one kind, as a table of milliseconds.
---@param kind string
---@param head string[]
---@param fields string[]
---@return table[] chosen, string shown
local function web_table(kind, head, fields)
  local chosen, rows = {}, { head }
  for _, entry in ipairs(web) do
    if entry.kind == kind then
      chosen[#chosen + 1], rows[#rows + 1] = entry, { entry.name }
      for k, field in ipairs(fields) do
        rows[#rows][k + 1] = ("%.1f"):format(entry[field])
      end
    end
  end
  return chosen, text.table(rows)
end

book.section("browser-setting", function()
  local s = web_setting
  print(text.table({
    { "processor", s.processor },
    { "system", s.system },
    { "versions", ("%s, %s, Node %s, highs %s"):format(s.halfspace, s.browser, s.node, s.highs) },
    { "files", ("those of %s with %d to %d nonzeros"):format(s.folder, s.least_nonzeros, s.most_nonzeros) },
    { "the engine", ("%.2f MB gzipped, with gnuplot, the library and the data"):format(s.gzipped / 1e6) },
  }, "ll"))
end)

book.section("browser-pages", function()
  print(select(2, web_table("run", { "first example of", "first Run", "next Run" }, { "ms", "again_ms" })) .. "\n")
  print((select(2, web_table("drag", { "picture of", "median redraw", "slowest" }, { "ms", "worst_ms" }))))
end)

book.section("browser-programs", function()
  local chosen = web_table("program", {}, {})
  local rows = { { ("%d programs"):format(#chosen), "mean ms", "ratio", "worst ratio" } }
  local sides = { { "highs", "peer_ms" }, { "hs.read and hs.solve", "ms" }, { "halfspace solve", "command_ms" } }
  for _, side in ipairs(sides) do
    local worst = math.huge
    local ratio = mean_of(chosen, function(entry)
      worst = math.min(worst, entry.peer_ms / entry[side[2]])
      return entry.peer_ms / entry[side[2]]
    end)
    local mean = mean_of(chosen, function(entry)
      return entry[side[2]]
    end)
    rows[#rows + 1] = { side[1], ("%.1f"):format(mean), ("%.2f"):format(ratio), ("%.2f"):format(worst) }
  end
  print(text.table(rows, "lrrr"))
end)

-- ---- Cone programs

local cone_setting, cone_races = recorded "cones"

--- The time of peer k, or of the faster peer, over ours.
---@param entry table
---@param k? integer
---@return number
local function cone_ratio(entry, k)
  local ours, runs = entry.runs[1], entry.runs
  local seconds = k and runs[k].seconds or math.min(runs[2].seconds, runs[#runs].seconds)
  return seconds / (ours.status == "optimal" and ours.seconds or cone_setting.time_limit)
end

---@param chosen table[]
---@param heading string
local function print_cone_times(chosen, heading)
  local rows = { { heading } }
  for k, entry in ipairs(chosen) do
    rows[k + 1] = { entry.name, [#entry.runs + 2] = ("%.1f"):format(cone_ratio(entry)) }
    for l, run in ipairs(entry.runs) do
      rows[1][l + 1], rows[1][l + 2] = run.method, "ratio"
      local mark = run.disagrees and "!" or run.status ~= "optimal" and "?" or ""
      rows[k + 1][l + 1] = mark .. text.number(1000 * run.seconds)
    end
  end
  print(text.table(rows, "lrrrr") .. ("\ngeometric mean of the ratios: %.1f\n"):format(mean_of(chosen, cone_ratio)))
end

book.section("cones-setting", function()
  local timing = ("the least of %d runs; one run if it takes over %g s"):format(cone_setting.repeats, cone_setting.long)
  local limit = cone_setting.time_limit .. " s for each run, but ECOS has none"
  print_setting(cone_setting, { "peers", cone_setting.peers }, { "time limit", limit }, { "timing", timing })
end)

book.section("cones-ratios", function()
  local rows = { { "set", "solver", "solved", "mean ratio" } }
  for _, set in ipairs { "files", "generated" } do
    local chosen = in_set(cone_races, set)
    for k, run in ipairs(chosen[1] and chosen[1].runs or {}) do
      local solved = 0
      local mean = mean_of(chosen, function(entry)
        solved = solved + (entry.runs[k].status == "optimal" and not entry.runs[k].disagrees and 1 or 0)
        return cone_ratio(entry, k)
      end)
      local label = k == 1 and ("%s (%d)"):format(set, #chosen) or ""
      rows[#rows + 1] = { label, run.method, solved, k > 1 and ("%.1f"):format(mean) or "" }
    end
    rows[#rows + 1] = chosen[1] and { "", "faster peer on each", "", ("%.1f"):format(mean_of(chosen, cone_ratio)) }
  end
  print(text.table(rows, "llrr"))
end)

book.section("cones-times", function()
  if in_set(cone_races, "files")[1] then
    print_cone_times(in_set(cone_races, "files"), "file")
  end
  print_cone_times(in_set(cone_races, "generated"), "generated, rows×columns")
end)

book.section("cones-models", function()
  print_cone_times(in_set(cone_races, "models"), "model, and the size of its data")
end)

book.section("quadratic-times", function()
  local _, entries = recorded "quadratic"
  print_cone_times(in_set(entries, "files"), "file")
  print_cone_times(in_set(entries, "generated"), "generated, rows×columns")
  print_cone_times(in_set(entries, "unseen"), "unseen, rows×columns")
end)

book.section("cones-growth", function()
  local rows = { { "rows", "status", "iterations", "ms", "µs for each row" } }
  for k, entry in ipairs(in_set(cone_races, "growth")) do
    local run = entry.runs[1]
    local each = ("%.1f"):format(1e6 * run.seconds / tonumber(entry.name))
    rows[k + 1] = { entry.name, run.status, run.iterations, 1000 * run.seconds, each }
  end
  print(text.table(rows, "rlrrr"))
end)
