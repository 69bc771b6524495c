local core = require "halfspace.core"
local hs = require "halfspace"
local support = require "support"

local function press_ctrl_c()
  assert(io.popen "kill -INT $PPID"):close()
end

describe("a monitored solve", function()
  it("stops at Ctrl-C with the point so far, and forgets the press afterwards", function()
    local lp, result = hs.families.dense(30, 1), nil
    local pressed = core.monitor(function()
      result = hs.solve(lp, {
        method = "interior-point",
        on_iteration = function(it)
          return it.iteration == 3 and press_ctrl_c()
        end,
      })
    end, false)
    assert.is_true(pressed)
    assert.same({ "limit", 3, lp.columns }, { result.status, result.iterations, #result.x })
    assert.equal("optimal", hs.solve(lp).status)
  end)

  it("shows progress on a terminal, and nowhere else", function()
    local path = support.folder() .. "/cube.lp"
    hs.write(hs.families["klee-minty"](30), path)
    local command = ("%s solve %s --textbook --time-limit 1.2"):format(os.getenv "HALFSPACE", support.quote(path))
    local terminal = assert(io.popen(("script -qc %s /dev/null </dev/null"):format(support.quote(command))))
    local piped = assert(io.popen(command .. " 2>&1"))
    assert.matches("\r1 s, iteration %d+, candidates %d+; Ctrl%-C stops.*\r\27%[K.*limit", terminal:read "a")
    assert.is_nil(piped:read("a"):find "Ctrl%-C")
    terminal:close()
    piped:close()
  end)
end)
