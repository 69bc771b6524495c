local path = require "pl.path"
local support = require "support"

local modules = path.dirname(support.program) .. "/lua"

describe("the loadable module", function()
  it("gives a stock interpreter the library", function()
    local script = support.file("script.lua", ([[
      package.path, package.cpath = "lua/?.lua;lua/?/init.lua;" .. package.path, %q
      local lp = require("halfspace").lp { c = { -1, -2, 0 }, A = { { 1, 1, 1 } }, b = { 4 } }
      print(lp:check({ x = { 0, 4, 0 }, duals = { -2 } }).status)
    ]]):format(modules .. "/?.so"))
    assert.same({ code = 0, stdout = "optimal\n", stderr = "" }, support.shell("lua5.4 " .. support.quote(script)))
  end)

  it("ends with one line when memory for the digits of fractions runs out", function()
    local lp = support.file("a.lp", "Minimize\n x\nSubject To\n x >= 0." .. ("7"):rep(8000000) .. "\nEnd\n")
    local script = support.file("script.lua", ([[
      package.path, package.cpath = "lua/?.lua;lua/?/init.lua;" .. package.path, %q
      local hs, file = require "halfspace", %q
      local exact, result = hs.exact, hs.solve(hs.read(file, { decimals = true }))
      local ballast, zeros = {}, hs.zeros(250000)
      while pcall(function() ballast[#ballast + 1] = hs.vector(zeros) end) do end
      for _ = 1, 9 do table.remove(ballast) end -- room for the text, but not for GMP's work on it
      collectgarbage()
      exact(result)
    ]]):format(modules .. "/?.so", lp))
    local run = support.shell("ulimit -v 600000; OPENBLAS_NUM_THREADS=1 lua5.4 " .. support.quote(script))
    assert.same({ 2, "halfspace: out of memory for the digits of exact fractions\n" }, { run.code, run.stderr })
  end)

  it("ends with one line when OpenBLAS cannot have its workspace", function()
    local script = support.file("script.lua", ([[
      package.path, package.cpath = "lua/?.lua;lua/?/init.lua;" .. package.path, %q
      local hs = require "halfspace"
      hs.fit(hs.dataset "stackloss", "stack.loss ~ .")
    ]]):format(modules .. "/?.so"))
    local run = support.shell("ulimit -v 150000; ulimit -t 20; lua5.4 " .. support.quote(script))
    assert.equal(2, run.code)
    assert.matches("^halfspace: out of memory for the workspace of OpenBLAS\n", run.stderr)
  end)

  it("exports its entry point, the guard on that workspace, and nothing else", function()
    local symbols = support.shell("nm -D --defined-only " .. support.quote(modules .. "/halfspace/core.so")).stdout
    assert.matches("^%x+ W blas_memory_alloc\n%x+ T luaopen_halfspace_core\n$", symbols)
  end)
end)
