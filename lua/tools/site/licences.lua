--- The page of licences: ours, and those of everything else that the site ships.
local check = require "halfspace.check"
local dkjson = require "dkjson"
local markdown = require "tools.weave.markdown"
local system = require "halfspace.system"

local licences = {}

local OPENING = [[
# Licences

The book and its source code are under the MIT licence. The *engine*, which runs programs in these pages, is that
code compiled to WebAssembly together with the libraries below. Each keeps its own licence, and those of GMP and libcsv
give you the right to build the engine again with other versions of them. gnuplot is a separate module.

Here is <a href="halfspace.tar.gz">the source from which this site was built</a>, in which `make site` builds the
engine again. The sources of its libraries and of gnuplot are Debian's source packages, which that command fetches with
`apt-get source`. The scripts' packages come from npm, in the versions given below. The notes on
<a href="chapters/data/README.html">the book's data</a> say where each table comes from.
]]

---@param path string
---@return string
local function contents(path)
  return system.read(path) or check.refuse("cannot read %s, which the page of licences needs", path) or ""
end

---@param heading string
---@param path string of the licence
---@return string
local function section(heading, path)
  local block = markdown.fenced("licence", contents(path):gsub("%s+$", ""), "")
  return ("%s\n\n%s\n"):format(heading, table.concat(block, "\n"))
end

--- The folders of the npm packages that esbuild read.
---@param metafile string
---@return string[]
local function bundled(metafile)
  local folders = {}
  for path in pairs(dkjson.decode(metafile).inputs) do
    local folder = path:match "^.*node_modules/@[^/]+/[^/]+" or path:match "^.*node_modules/[^/]+"
    if folder then
      folders[folder] = true
    end
  end
  return check.sorted_keys(folders)
end

---@param build string the folder in which the scripts and the engine were built, if they have been
---@return string
function licences.markdown(build)
  local parts = { OPENING, section("## Halfspace", system.root .. "/LICENSE"), "## The engine and gnuplot\n" }
  for _, name in ipairs(system.list(build .. "/wasm/licences", "^(.*)%.txt$")) do
    parts[#parts + 1] = section("### " .. name, ("%s/wasm/licences/%s.txt"):format(build, name))
  end
  parts[#parts + 1] = section("## KaTeX and its fonts", "/usr/share/doc/fonts-katex/copyright")
  parts[#parts + 1] = "## The scripts' packages\n"
  for _, folder in ipairs(bundled(system.read(build .. "/bundled.json") or '{ "inputs": {} }')) do
    local package, file = dkjson.decode(contents(folder .. "/package.json")), system.list(folder, "^LICEN[CS]E.*")[1]
    local heading = ("### `%s` %s"):format(package.name, package.version)
    parts[#parts + 1] = section(heading, folder .. "/" .. (file or "LICENSE"))
  end
  local cited = {} -- Debian's notices name the long licences, and do not repeat them
  for name in table.concat(parts):gmatch "/usr/share/common%-licenses/([%w.-]*%w)" do
    cited[name] = system.exists("/usr/share/common-licenses/" .. name) or nil
  end
  parts[#parts + 1] = "## The licences named above\n"
  for _, name in ipairs(check.sorted_keys(cited)) do
    parts[#parts + 1] = section("### " .. name, "/usr/share/common-licenses/" .. name)
  end
  return table.concat(parts, "\n")
end

return licences
