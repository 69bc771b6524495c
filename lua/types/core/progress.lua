---@meta
-- src/bind/progress.c

---@class halfspace.core
---@field monitor fun(work: fun(), show_progress: boolean): boolean
