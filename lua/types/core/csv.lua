---@meta
--- src/bind/tables/csv.c, src/bind/tables/columns.c and src/bind/tables/words.c

---@class halfspace.core
local core = {}

---@class hs.RawTable
---@field [integer] hs.RawColumn
---@field rows integer
---@field jumps userdata
---@field summaries integer rows of totals or averages, which were passed over
---@field labelled boolean the last row that is kept has such a label
---@field footnotes? integer the line on which they start

---@param path string
---@param encoding? string
---@param find_layout fun(head: string, name: string): table
---@return hs.RawTable
function core.read_table(path, encoding, find_layout) end

---@param path string
---@param names string[]
---@param columns (hs.Vector|string[])[]
---@param input? string a file that must not be written over
function core.write_table(path, names, columns, input) end

---@param jumps userdata
---@param rows integer|hs.Vector
---@return any lines
function core.table_lines(jumps, rows) end

---@param text string
---@param delimiter string
---@return table[] rows
function core.split_rows(text, delimiter) end

---@param text string
---@return "number"|"word"|"missing"
function core.classify_cell(text) end

---@param name string
---@param a hs.Numbers|number
---@param b? hs.Numbers|number
---@return any
function core.column_apply(name, a, b) end

---@param f function
---@param n integer
---@param rows hs.Vector
---@param ... any the operands
---@return hs.Vector? values, integer row, string type
function core.column_call(f, n, rows, ...) end

---@param x hs.Vector
---@param rows hs.Vector
---@param degree integer
---@param centres? hs.Vector
---@param norms? hs.Vector
---@return hs.Vector[] polynomials, hs.Vector centres, hs.Vector norms
function core.column_polynomials(x, rows, degree, centres, norms) end

---@param list any[]
---@return integer? row
function core.column_stranger(list) end

---@param n integer
---@param columns hs.Vector[]
---@param weights? hs.Vector
---@return hs.Vector rows, integer dropped
function core.complete_rows(n, columns, weights) end

---@param column hs.Vector
---@param rows hs.Vector
---@param least? number
---@return integer? row
function core.column_fault(column, rows, least) end

---@param column hs.Numbers
---@param rows hs.Vector
---@return hs.Vector entries, number sum
function core.column_pick(column, rows) end

---@param products hs.BasisColumn[][]
---@param rows hs.Vector
---@return hs.Matrix? X, integer row, integer column
function core.design_matrix(products, rows) end

---@param values hs.Vector
---@param words string
---@param count integer
---@param label fun(x: number): string
---@return string[]
function core.column_cells(values, words, count, label) end

---@param cells string[]
---@return hs.Vector
function core.column_gaps(cells) end

---@param column hs.Vector|string[]
---@param rows hs.Vector
---@param most integer
---@return hs.Vector codes, integer[] first_rows
function core.column_codes(column, rows, most) end

---@param text string
---@return boolean
function core.resembles_date(text) end

---@param words string
---@param month_first boolean
---@return { values: hs.Vector, unit?: integer, turned?: integer, fault?: integer }
function core.read_dates(words, month_first) end
