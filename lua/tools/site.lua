--- Builds the web edition: static pages that need no network and no server.
--- Run it from the top of the checkout, as `make site` does.
local argparse = require "argparse"
local check = require "halfspace.check"
local dkjson = require "dkjson"
local html = require "tools.site.html"
local pages = require "tools.site.pages"
local prepare = require "tools.site.prepare"
local system = require "halfspace.system"

local HERE = system.lua_folder .. "/tools/site/"
local WEB = system.lua_folder .. "/../src/web/"
local KATEX = "/usr/share/javascript/katex/"

local parser = argparse("site", "Build the web edition of the book.")
parser:argument("folder", "Where the pages go.")
local folder = parser:parse({ ... }).folder .. "/"
local scratch = folder .. ".pandoc/"

--- Runs a command, and stops the build with its messages if it fails.
---@param command string
---@param input? string
local function run(command, input)
  local status, _, errors = system.run(command, input)
  io.stderr:write(errors)
  if status ~= 0 then
    os.exit(1, true)
  end
end

---@param path string
---@param contents string
local function put(path, contents)
  system.make_folder(path:match "^(.*)/")
  system.write(path, contents)
end

---@param from string
---@param to string within the site
local function copy(from, to)
  put(folder .. to, system.read(from) or check.refuse("cannot read %s", from) or "")
end

--- What the template needs to link to another page.
---@param from site.Page
---@param to? site.Page
---@return table?
local function link(from, to)
  return to and { address = html.escape(pages.link(from.path, to.path)), title = html.escape(to.title) }
end

--- Writes a page's Markdown and pandoc's settings for it, and returns the name of the settings.
---@param book site.Book
---@param page site.Page
---@param name string
---@return string
local function stage(book, page, name)
  local target = folder .. pages.address(page.path)
  system.make_folder(target:match "^(.*)/")
  put(name .. ".md", prepare.markdown(book, page))
  put(name .. ".yaml", dkjson.encode {
    from = "commonmark+pipe_tables+gfm_auto_identifiers+footnotes+strikeout+attributes+raw_attribute+smart",
    ["input-file"] = name .. ".md",
    ["output-file"] = target,
    template = WEB .. "template.html",
    filters = { HERE .. "filter.lua" },
    ["html-math-method"] = { method = "katex" },
    ["table-of-contents"] = true,
    wrap = "none",
    metadata = { root = pages.root(page.path), kind = page.kind, labels = book.labels, links = page.links },
    variables = {
      pagetitle = html.escape(page.title),
      contents = book.by_path["book.md"].source:find "\n#+ Contents\n" and "#contents",
      sections = page.kind ~= "source" and page.source:find "\n## " ~= nil,
      previous = link(page, page.previous),
      next = link(page, page.next),
      solutions = link(page, page.solutions),
    },
  })
  return name .. ".yaml"
end

if not system.exists "chapters" then
  check.refuse "there is no folder chapters/ here; run this from the top of the checkout"
end
local book, settings, written = pages.discover(), {}, {}
for k, page in ipairs(book.pages) do -- which grows as listings and links bring in more
  settings[k] = stage(book, page, scratch .. k)
  written[k] = { html = folder .. pages.address(page.path), path = page.path, source = page.source }
end
run("xargs -0 -n 1 -P 2 pandoc --defaults", table.concat(settings, "\0"))
run("rm -r " .. system.quote(scratch))
run(("node %s %skatex.js"):format(system.quote(WEB .. "typeset.js"), KATEX), dkjson.encode(written))

for path in pairs(book.images) do
  copy(path, path)
end
copy(WEB .. "style.css", "assets/style.css")
copy(WEB .. "slider.js", "assets/slider.js")
copy(KATEX .. "katex.min.css", "assets/katex.css")
for _, font in ipairs(system.list(KATEX .. "fonts", ".*%.woff2$")) do
  copy(KATEX .. "fonts/" .. font, "assets/fonts/" .. font)
end
print(("built %d pages; open %sindex.html"):format(#book.pages, folder))
