---@meta
--- src/bind/programs/convex.c

---@class halfspace.core
local core = {}

---@param functions hs.SmoothFunction[] the objective, the inequalities, then the equations
---@param space { start: number[], lower: number[], upper: number[], unit: number[], inequalities: integer }
---@param method string
---@param options hs.SmoothProgram
---@return hs.Minimum
function core.minimize(functions, space, method, options) end
