---@meta
-- src/bind/progress.c

---@class halfspace.core
---@field attend fun(work: fun(), show_progress: boolean): boolean
