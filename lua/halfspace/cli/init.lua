--- The command line: choosing a command, reading its arguments, and reporting what went wrong.
require "halfspace"
local check = require "halfspace.check"
local failure = require "halfspace.cli.failure"
local text = require "halfspace.text"

--- The module `halfspace.cli.NAME`. Only the chosen one is loaded.
---@class hs.Command
---@field summary string one line, for `--help`
---@field configure fun(parser: argparse.Parser) declares the arguments and options, `--json` included
---@field run fun(args: table): integer returns the exit code
---@field own_words? fun(words: string[]): integer how many words to parse; the others become `args.rest`

local cli = {}

local VERSION = "0.2.2"
cli.COMMANDS = { "huber", "fit", "solve", "compare", "pivot", "run", "check" }
local HELP_WIDTH = 100

---@param name string
---@return hs.Command
local function load_command(name)
  return (require("halfspace.cli." .. name))
end

---@return string
local function overview()
  local rows = {}
  for k, name in ipairs(cli.COMMANDS) do
    rows[k] = { "", name, load_command(name).summary }
  end
  return ([[
Usage: halfspace COMMAND [ARGUMENT ...]

Linear programming and robust regression, from a book that runs.

Commands:
%s

'halfspace' alone is a Lua prompt with the library loaded.
'halfspace COMMAND --help' describes a command, and 'halfspace --version' gives the version.
The exit code is 0 for a proved answer, 1 for an unproved one, and 2 for bad input.]]):format(text.table(rows, "lll"))
end

--- argparse takes the -1 of "--M -1" for an option, so write "--M=-1".
---@param words string[]
---@return string[]
local function join_negative_numbers(words)
  local joined = {}
  for _, word in ipairs(words) do
    local negative = word:find "^%-[%d.]" or word:lower():find "^%-inf"
    if negative and #joined > 0 and joined[#joined]:find "^%-%-[^=]+$" then
      joined[#joined] = joined[#joined] .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  return joined
end

---@param name string
---@param command hs.Command
---@param words string[]
---@return table
local function parse(name, command, words)
  local parser = require "argparse"("halfspace " .. name, command.summary)
  parser:usage_max_width(HELP_WIDTH):help_max_width(HELP_WIDTH)
  command.configure(parser)
  local own = command.own_words and command.own_words(words) or #words
  local understood, args = parser:pparse(join_negative_numbers(table.move(words, 1, own, 1, {})))
  if not understood then
    local message, guesses = args:gsub("\nDid you mean", "; did you mean")
    check.refuse(guesses > 0 and "%s" or "%s; see 'halfspace %s --help'", message, name)
  end
  args.rest = table.move(words, own + 1, #words, 1, {})
  return args
end

---@param name? string
---@param ... string
---@return integer
local function dispatch(name, ...)
  if name == "help" and ... then
    return dispatch(..., "--help")
  elseif name == nil then
    return require("halfspace.prompt").run(VERSION)
  elseif name == "help" or name == "--help" or name == "-h" then
    print(overview())
    return 0
  elseif name == "--version" then
    print("halfspace " .. VERSION)
    return 0
  end
  local command = load_command(check.one_of("the command", name, cli.COMMANDS))
  return command.run(parse(name, command, { ... }))
end

---@param words string[] what follows the program's name
---@return integer code
function cli.main(words)
  local finished, outcome = xpcall(dispatch, failure.describe, table.unpack(words))
  return finished and outcome or failure.report(outcome, "halfspace: ")
end

return cli
