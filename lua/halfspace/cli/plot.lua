--- What the commands share about `--plot FILE`.
local check = require "halfspace.check"
local core = require "halfspace.core"
local figure = require "halfspace.figure"
local gnuplot = require "halfspace.figure.gnuplot"
local system = require "halfspace.system"

local plot = {}

--- Refuses, before any work is done, a name that is of no use or that would replace an input, and a
--- figure that there is no gnuplot to draw.
---@param path string
---@param inputs string[] where "-" is the standard input
function plot.check(path, inputs)
  figure.format(path)
  local folder = path:match "^.*/" or "./"
  if not system.exists(folder) then
    check.refuse("cannot write %s: there is no folder %s", path, folder)
  end
  core.check_output(path)
  for _, input in ipairs(inputs) do
    core.check_output(path, input)
  end
  if not gnuplot.is_installed() then
    check.refuse("cannot draw %s: install gnuplot to get figures, or leave out --plot", path)
  end
end

return plot
