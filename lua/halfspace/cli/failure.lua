--- Telling the user what went wrong, in a command or at the prompt.
local core = require "halfspace.core"
local text = require "halfspace.text"

local failure = {}

local FAILED, BAD_INPUT = 1, 2
local NO_MEMORY = { message = "out of memory", code = BAD_INPUT }

--- A traceback without the calls that lead to every command and script.
---@param message string
---@return string
local function traceback(message)
  local lines = { message }
  for line in debug.traceback("", 3):gmatch "[^\n]+" do
    if line:find "cli/init%.lua:" or line:find "cli/run%.lua:" or line:find "halfspace/prompt%.lua:" then
      break
    end
    lines[#lines + 1] = line
  end
  while lines[#lines]:find "^\t%[C%]" or lines[#lines]:find "^\t%(%.%.%.tail calls" do
    lines[#lines] = nil
  end
  return #lines > 2 and table.concat(lines, "\n") or message
end

--- A handler for xpcall. Bad input gets one line; anything else is a bug, ours or a script's, and
--- gets a traceback.
---@param raised any
---@return { message: string, code: integer }
function failure.describe(raised)
  if core.is_refusal(raised) then
    return { message = text.printable(raised), code = BAD_INPUT }
  elseif tostring(raised):find "not enough memory$" then -- Lua's own words, passed on by `require`
    return NO_MEMORY
  end
  return { message = traceback(tostring(raised)), code = FAILED }
end

---@param outcome any what `describe` gave; when memory runs out Lua calls no handler, and leaves a bare message
---@param prefix string
---@return integer code
function failure.report(outcome, prefix)
  local described = type(outcome) == "table" and outcome
    or outcome == "not enough memory" and NO_MEMORY
    or { message = outcome, code = BAD_INPUT }
  io.stdout:flush()
  io.stderr:write(prefix, described.message, "\n")
  return described.code
end

return failure
