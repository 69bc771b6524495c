local support = require "support"

--- Runs packages.sh on a machine whose only commands are the given shell scripts, and `env`.
local function on_machine(commands, words)
  local bin = support.folder()
  commands.env = 'exec /usr/bin/env "$@"'
  for name, body in pairs(commands) do
    local script = support.file(name, "#!/bin/sh\n" .. body)
    assert.equal(0, support.shell(("install %s %s"):format(support.quote(script), support.quote(bin))).code)
  end
  local run = support.shell(("PATH=%s /bin/sh src/make/packages.sh %s"):format(support.quote(bin), words))
  run.log = support.read(bin .. "/log")
  return run
end

local APT = [[echo "apt-get $*" >>"$PATH/log"; [ "$1" = update ] || /bin/cp "$0" "$PATH/gnuplot"]]
local SUDO = [[printf 'sudo ' >>"$PATH/log"; exec "$@"]]

describe("setting up", function()
  it("does nothing when nothing is missing", function()
    local run = on_machine({ ["apt-get"] = APT, gnuplot = "" }, "install figures")
    assert.same({ code = 0, stdout = "", stderr = "" }, run)
  end)

  it("installs nothing when it only checks", function()
    local run = on_machine({ ["apt-get"] = APT }, "check build")
    assert.equal(1, run.code)
    assert.matches("sudo apt-get install gcc ", run.stderr, 1, true)
    assert.is_nil(run.log)
  end)

  it("lists what is missing and installs it, with sudo unless it is root", function()
    for id, sudo in pairs { [0] = "", [1000] = "sudo " } do
      local run = on_machine({ ["apt-get"] = APT, sudo = SUDO, id = "echo " .. id }, "install figures")
      assert.equal(0, run.code)
      assert.matches("missing:\n  gnuplot%-nox ", run.stderr)
      assert.matches(("^%sapt%%-get update[^\n]*\n%sapt%%-get install .* gnuplot%%-nox\n$"):format(sudo, sudo), run.log)
    end
  end)

  it("fails if the installation did not help", function()
    assert.equal(1, on_machine({ ["apt-get"] = "", id = "echo 0" }, "install figures").code)
  end)

  it("names what to install on other systems", function()
    local run = on_machine({}, "install figures")
    assert.equal(1, run.code)
    assert.matches("gnuplot.*your system's equivalents", run.stderr)
  end)
end)
