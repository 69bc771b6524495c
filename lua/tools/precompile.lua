--- precompile.lua FOLDER [--for HOME] MODULE…: saves the library and the other modules as bytecode,
--- in the form that src/platform/program/bytecode.h describes. HOME is where lua/ is going to be, if not where it is.
local system = require "halfspace.system"

local folder = arg[1]
local home = arg[2] == "--for" and arg[3]

---@param name string
---@param path string
---@param final_path string for messages and for `help`
local function save(name, path, final_path)
  local source = assert(system.read(path))
  local chunk = load(source, "@" .. final_path, "t")
  if chunk then -- a syntax error is reported by whatever requires the module
    local file <close> = assert(io.open(("%s/%s.luac"):format(folder, name), "wb"))
    assert(file:write(final_path, "\0", source, "\0", string.dump(chunk)))
    assert(file:flush())
  end
end

---@param place string a folder within lua/
local function save_folder(place)
  for _, stem in ipairs(system.list(system.lua_folder .. "/" .. place, "^(.*)%.lua$")) do
    local name = (stem == "init" and place or place .. "/" .. stem):gsub("/", ".")
    local file = ("/%s/%s.lua"):format(place, stem)
    save(name, system.lua_folder .. file, (home or system.lua_folder) .. file)
  end
  for _, inner in ipairs(system.list(system.lua_folder .. "/" .. place, "^[^.]+$")) do
    save_folder(place .. "/" .. inner)
  end
end

system.make_folder(folder)
save_folder "halfspace"
for _, name in ipairs { table.unpack(arg, home and 4 or 2) } do
  local path = assert(package.searchpath(name, package.path))
  save(name, path, path)
end
