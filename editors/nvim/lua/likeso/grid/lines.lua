--- Rows as lines of text, and changed lines as examples.
local M = {}

local BAR = '│'
-- An input cannot be edited, so a long one is cut. `K` shows it whole.
local WIDEST_INPUT = 100

--- A text stands as it is, unless that could be misread: then it is a JSON string.
local function spell(text)
  if text == nil then
    return 'null'
  end
  local is_odd = text:find('^[%s"]') or text:find('%s$') or text:find('%c') or text:find(BAR)
  if is_odd or text == '' or text == 'null' then
    return (vim.json.encode(text):gsub(BAR, '\\u2502'))
  end
  return text
end

local function read(spelled)
  local is_json, value = pcall(vim.json.decode, spelled)
  return is_json and (value == vim.NIL or type(value) == 'string') and value or spelled
end

local function shown(cell)
  if cell.state == 'empty' or (cell.state == 'input' and (cell.text or '') == '') then
    return ''
  end
  local text = spell(cell.text)
  if cell.state == 'input' and vim.fn.strchars(text) > WIDEST_INPUT then
    return vim.fn.strcharpart(text, 0, WIDEST_INPUT - 1) .. '…'
  end
  return text
end

local function fields_of(row)
  return { tostring(row.number), unpack(vim.tbl_map(shown, row.cells)) }
end

--- The header and a line for each row, with their columns aligned.
function M.draw(columns, rows)
  local header = { '# row' }
  for _, column in ipairs(columns) do
    table.insert(header, spell(column.name))
  end
  local all, widths = { header, unpack(vim.tbl_map(fields_of, rows)) }, {}
  for _, fields in ipairs(all) do
    for index, field in ipairs(fields) do
      widths[index] = math.max(widths[index] or 0, vim.fn.strdisplaywidth(field))
    end
  end
  return vim.tbl_map(function(fields)
    for index, field in ipairs(fields) do
      fields[index] = field .. (' '):rep(widths[index] - vim.fn.strdisplaywidth(field))
    end
    return table.concat(fields, ' ' .. BAR .. ' ') .. ' ' .. BAR
  end, all)
end

--- A line's cells, each with its text, its first byte, and the byte of the bar after it.
--- The row's number has the index 0.
function M.cells(line)
  local cells, start = {}, 0
  for index, field in ipairs(vim.split(line, BAR, { plain = true })) do
    local first = start + #field:match('^%s*')
    cells[index - 1] = { text = vim.trim(field), first = first, bar = start + #field }
    start = start + #field + #BAR
  end
  if #cells > 0 and cells[#cells].text == '' then
    cells[#cells] = nil -- It is what follows the last bar.
  end
  return cells
end

--- The texts in some columns of a row, which count from 0.
function M.texts(row, columns)
  return vim.tbl_map(function(column)
    return row.cells[column + 1].text or vim.NIL
  end, columns)
end

--- The example that gives one cell a value, or with `nil` removes the row's example.
function M.example(columns, row, index, value)
  local column = columns[index]
  local place = vim.fn.index(column.outputs, index - 1)
  local example = { transform = column.transform, inputs = M.texts(row, column.inputs) }
  if value ~= nil then
    example.outputs, example.typed = M.texts(row, column.outputs), { place }
    example.outputs[place + 1] = value
  end
  return example
end

--- An example for each cell that differs from the rows as they were drawn.
---@param rows table<integer, table> By their numbers.
function M.examples(lines, columns, rows)
  local examples = {}
  for at, line in ipairs(lines) do
    if not line:find('^#') and line:find('%S') then
      local cells = M.cells(line)
      local row = rows[tonumber(cells[0].text)]
      if not row or #cells ~= #columns then
        local advice = 'Keep its number and its bars, and write a %s in a cell as "\\u2502".'
        error(('line %d is no row of the grid. ' .. advice):format(at, BAR), 0)
      end
      for index, cell in ipairs(cells) do
        if cell.text ~= shown(row.cells[index]) then
          if not columns[index].transform then
            error(('line %d changes an input. Only outputs can be typed.'):format(at), 0)
          end
          local value = cell.text ~= '' and read(cell.text) or nil
          table.insert(examples, M.example(columns, row, index, value))
        end
      end
    end
  end
  return examples
end

return M
