local path = require "pl.path"
local support = require "support"

local modules = path.dirname(support.program) .. "/lua"

--- Runs the source in a stock interpreter that can find the module, after the shell's commands in `before`.
local function stock(source, before)
  local paths = ('package.path, package.cpath = "lua/?.lua;lua/?/init.lua;" .. package.path, %q\n'):format(
    modules .. "/?.so"
  )
  return support.shell((before or "") .. " lua5.4 " .. support.quote(support.file("script.lua", paths .. source)))
end

describe("the loadable module", function()
  it("gives a stock interpreter the library", function()
    local run = stock [[
      local lp = require("halfspace").lp { c = { -1, -2, 0 }, A = { { 1, 1, 1 } }, b = { 4 } }
      print(lp:check({ x = { 0, 4, 0 }, duals = { -2 } }).status)
    ]]
    assert.same({ code = 0, stdout = "optimal\n", stderr = "" }, run)
  end)

  it("leaves the host's threads and GMP's allocator as they were, also after an error", function()
    local run = stock [[
      local settings = require "host"
      print(settings())
      local hs = require "halfspace"
      hs.solve(hs.examples.pentagon(), { method = "interior-point", textbook = true })
      print(settings())
      assert(not pcall(hs.solve, hs.examples.pentagon(), { on_iteration = error }))
      print(settings())
    ]]
    assert.matches("^(3 %w+\n)%1%1$", run.stdout)
  end)

  it("gives the program's results to the last bit, however many threads the host has", function()
    local source = [[
      local hs, rows = require "halfspace", {}
      for i = 1, 301 do
        rows[i] = {}
        for j = 1, 301 do rows[i][j] = math.sin(i * j + i) end
      end
      local A = hs.matrix(rows)
      local x = A * A * A * hs.vector(rows[1])
      for i = 1, #x do print(("%a"):format(x[i])) end
    ]]
    local program = support.run { "run", support.file("script.lua", source) }
    assert.equal(0, program.code)
    assert.same(program, stock('require "host"\n' .. source))
  end)

  it("raises an error that the host can catch when OpenBLAS cannot have its workspace", function()
    local run = stock('print(pcall(require, "halfspace"))', "ulimit -v 150000; ulimit -t 20; OPENBLAS_NUM_THREADS=1")
    assert.equal(0, run.code)
    assert.matches("^false.*out of memory for the workspace of OpenBLAS\n$", run.stdout)
  end)

  it("keeps that workspace when the host takes the rest of the memory", function()
    local run = stock([[
      local hs = require "halfspace"
      local ballast, zeros = {}, hs.zeros(250000)
      while pcall(function() ballast[#ballast + 1] = hs.vector(zeros) end) do end
      for _ = 1, 5 do table.remove(ballast) end
      collectgarbage()
      print(hs.fit(hs.dataset "stackloss", "stack.loss ~ .").status)
    ]], "ulimit -v 300000; ulimit -t 20; OPENBLAS_NUM_THREADS=1")
    assert.equal("optimal\n", run.stdout)
  end)

  it("exports its entry point and nothing else", function()
    local symbols = support.shell("nm -D --defined-only " .. support.quote(modules .. "/halfspace/core.so")).stdout
    assert.matches("^%x+ T luaopen_halfspace_core\n$", symbols)
  end)
end)
