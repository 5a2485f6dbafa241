--- Puts a grid into its buffer.
local lines = require('likeso.grid.lines')

local M = {}

local CELLS = vim.api.nvim_create_namespace('likeso.cells')
local PIECES = vim.api.nvim_create_namespace('likeso.pieces')
local STALE = vim.api.nvim_create_namespace('likeso.stale')

local GROUPS = {
  example = 'LikesoExample',
  doubtful = 'LikesoDoubtful',
  failed = 'LikesoFailed',
  unmet = 'LikesoFailed',
  stale = 'LikesoStale',
  filled = 'LikesoFilled',
}
for group, link in pairs({
  LikesoExample = 'DiagnosticOk',
  LikesoFilled = 'Identifier',
  LikesoDoubtful = 'DiagnosticWarn',
  LikesoFailed = 'DiagnosticError',
  LikesoStale = 'NonText',
  LikesoPiece0 = 'DiffText',
  LikesoPiece1 = 'Search',
}) do
  vim.api.nvim_set_hl(0, group, { link = link, default = true })
end

local function views(grid, page)
  local tabs = vim.tbl_map(function(view)
    return (view.name == page.view and '[%s %d]' or '%s %d'):format(view.title, view.count)
  end, grid.views)
  local range = ('%d-%d of %d'):format(page.start + 1, page.start + #page.rows, page.total)
  return table.concat(tabs, '  ') .. '  ·  ' .. (#page.rows > 0 and range or 'no such rows')
end

--- The lines above the rows, each with its highlight.
local function heading(grid, page)
  local found = { { ('%s: %s'):format(grid.table or 'likeso', grid.status), 'Title' } }
  for _, problem in ipairs(grid.problems) do
    table.insert(found, { problem, 'LikesoFailed' })
  end
  if grid.question then
    table.insert(found, { grid.question.text, 'LikesoDoubtful' })
  end
  table.insert(found, { views(grid, page), 'Normal' })
  local keys = ':w learn  <CR> cell is right  gra answers, programs  ]v view  ]p page  :LikesoApply'
  table.insert(found, { keys, 'Comment' })
  return found
end

local function mark(buffer, space, line, first, last, group)
  local options = { end_col = last, hl_group = group, strict = false }
  vim.api.nvim_buf_set_extmark(buffer, space, line, first, options)
end

local function decorate(buffer, at, line, row)
  for index, cell in ipairs(lines.cells(line)) do
    local group = GROUPS[row.cells[index].state]
    if group then
      mark(buffer, CELLS, at, cell.first, cell.first + #cell.text, group)
    end
  end
  local words = row.size == '' and row.note or ('%s: %s'):format(row.size, row.note)
  local note = { { words, row.asks and 'LikesoDoubtful' or 'Comment' } }
  vim.api.nvim_buf_set_extmark(buffer, CELLS, at, 0, { virt_text = note })
end

--- Replaces the buffer's text, beyond the reach of undo. Gives the first row's line.
function M.draw(buffer, grid, page)
  local above, drawn = heading(grid, page), lines.draw(grid.columns, page.rows)
  local text = vim.tbl_map(function(each)
    return '# ' .. each[1]:gsub('%c', ' ')
  end, above)
  local levels = vim.bo[buffer].undolevels
  vim.bo[buffer].undolevels = -1
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.list_extend(text, drawn))
  vim.bo[buffer].undolevels, vim.bo[buffer].modified = levels, false

  for _, space in ipairs({ CELLS, PIECES, STALE }) do
    vim.api.nvim_buf_clear_namespace(buffer, space, 0, -1)
  end
  for index, each in ipairs(above) do
    mark(buffer, CELLS, index - 1, 0, #text[index], each[2])
  end
  mark(buffer, CELLS, #above, 0, #drawn[1], 'Title')
  for index, row in ipairs(page.rows) do
    decorate(buffer, #above + index, drawn[index + 1], row)
  end
  return #above + 2
end

--- Dims the whole buffer until it is drawn again.
function M.outdate(buffer, why)
  vim.api.nvim_buf_clear_namespace(buffer, STALE, 0, -1)
  vim.api.nvim_buf_set_extmark(buffer, STALE, 0, 0, {
    end_row = vim.api.nvim_buf_line_count(buffer),
    hl_group = 'LikesoStale',
    priority = 5000, -- Above the cells' own marks, which have Neovim's default of 4096.
    strict = false,
    virt_text = { { ' ' .. why .. ' ', 'WarningMsg' } },
    virt_text_pos = 'inline',
  })
end

--- Marks runs in the cells of a line, which counts from 0. `runs` is by the cells' indices.
function M.mark_pieces(buffer, at, runs)
  vim.api.nvim_buf_clear_namespace(buffer, PIECES, 0, -1)
  local cells = lines.cells(vim.api.nvim_buf_get_lines(buffer, at, at + 1, false)[1] or '')
  for index, own in pairs(runs) do
    local cell, done = cells[index], 0
    for _, run in ipairs(cell and own or {}) do
      if cell.text:sub(done + 1, done + #run.text) ~= run.text then
        break -- The cell is cut, quoted or edited from here on.
      elseif run.piece then
        local first = cell.first + done
        mark(buffer, PIECES, at, first, first + #run.text, 'LikesoPiece' .. run.piece % 2)
      end
      done = done + #run.text
    end
  end
end

return M
