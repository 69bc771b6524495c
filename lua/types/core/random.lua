---@meta
-- src/bind/arrays/random.c

---@class halfspace.core
---@field Random table the metatable of a generator, which holds its methods
---@field generator fun(seed: integer): hs.Random
---@field random_fill fun(generator: hs.Random, normal: boolean, array: hs.Vector|hs.Matrix): any
