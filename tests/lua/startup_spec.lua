local support = require "support"

--- What the program prints for the source, when `env` starts it with these words.
local function printed(words, source)
  return support.shell(("env %s %s"):format(words, support.quote(support.program)), source).stdout
end

describe("the program's start", function()
  it("leaves OPENBLAS_NUM_THREADS as the user had it", function()
    local source = "print(os.getenv 'OPENBLAS_NUM_THREADS')"
    assert.equal("5\n", printed("OPENBLAS_NUM_THREADS=5", source))
    assert.equal("nil\n", printed("-u OPENBLAS_NUM_THREADS", source))
  end)

  it("finds Lua's usual folders after those of LUA_PATH", function()
    local path = printed("'LUA_PATH=/nowhere/?.lua'", "print(package.path)")
    assert.matches(";/nowhere/%?%.lua;.*/share/lua/5%.4/%?%.lua", path)
  end)

  it("lets a statically linked OpenBLAS start no threads", function()
    local source = [[
      local shared = io.open("/proc/self/maps"):read("a"):find "libopenblas"
      print(shared and "shared" or io.open("/proc/self/status"):read("a"):match "Threads:%s*(%d+)")
    ]]
    local threads = printed("OPENBLAS_NUM_THREADS=5", source)
    assert.is_true(threads == "1\n" or threads == "shared\n", threads)
  end)
end)
