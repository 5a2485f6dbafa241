--- One open grid: a buffer that follows its `.likeso` buffer, the source.
local drawing = require('likeso.grid.drawing')
local lines = require('likeso.grid.lines')
local requests = require('likeso.requests')

local PAGE_ROWS = 200

local Grid = {}
Grid.__index = Grid

--- The open grids, by their buffers.
Grid.open = {}

function Grid.new(source)
  local buffer = vim.api.nvim_create_buf(false, false)
  vim.api.nvim_buf_set_name(buffer, 'likeso://' .. vim.api.nvim_buf_get_name(source) .. '/grid')
  for option, value in pairs({ buftype = 'acwrite', bufhidden = 'wipe', swapfile = false }) do
    vim.bo[buffer][option] = value
  end
  local self = setmetatable({ buffer = buffer, source = source, view = 'review', start = 0 }, Grid)
  self.place, self.rows, self.cancel = { uri = vim.uri_from_bufnr(source) }, {}, function() end
  Grid.open[buffer] = self
  vim.api.nvim_buf_attach(source, false, {
    on_lines = function()
      return self:outdate()
    end,
    on_reload = function()
      self:outdate()
    end,
  })
  return self
end

function Grid:close()
  Grid.open[self.buffer] = nil
  self.cancel()
end

function Grid:ask(method, params, sent)
  if not vim.api.nvim_buf_is_loaded(self.source) then
    error('the .likeso file of this grid has been closed.', 0)
  end
  return requests.ask(self.source, method, vim.tbl_extend('force', self.place, params), sent)
end

--- Says whether the grid is closed, which ends the source's calls.
function Grid:outdate()
  vim.schedule(function()
    if Grid.open[self.buffer] then
      drawing.outdate(self.buffer, 'out of date')
      self:follow()
    end
  end)
  return not Grid.open[self.buffer]
end

--- Draws the grid now and after each change. The server answers once it has something new.
function Grid:follow()
  self.cancel()
  local turn, seen = {}, nil
  self.turn = turn
  local function is_wanted()
    return self.turn == turn and Grid.open[self.buffer]
  end
  local function ask(method, params)
    return is_wanted() and self:ask(method, params, function(cancel)
      self.cancel = cancel
    end)
  end
  requests.task(function()
    local _, problem = pcall(function()
      while is_wanted() do
        local grid = ask('likeso/grid', { seen = seen })
        if grid and is_wanted() then
          seen, self.place.table, self.place.transform = grid.stamp, grid.table, grid.transform
          self:keep_view(grid)
          if grid.phase == 'learning' then
            drawing.outdate(self.buffer, 'out of date')
          end
          local wanted = { view = self.view, start = self.start, count = PAGE_ROWS }
          local page = ask('likeso/rows', wanted)
          if page and is_wanted() then
            self:show(grid, vim.tbl_extend('force', page, wanted))
          end
        end
      end
    end)
    if problem and is_wanted() then
      drawing.outdate(self.buffer, problem)
    end
  end)
end

--- An alternative's view goes when the alternative does.
function Grid:keep_view(grid)
  local is_offered = vim.iter({ grid.views, grid.choices }):flatten():any(function(each)
    return (each.view or each.name) == self.view
  end)
  if not is_offered then
    self.view, self.start = 'review', 0
  end
end

function Grid:show(grid, page)
  local window = vim.fn.win_findbuf(self.buffer)[1]
  local is_typing = window == vim.api.nvim_get_current_win() and vim.fn.mode():find('^[iR]')
  self.is_behind = vim.bo[self.buffer].modified or is_typing
  if self.is_behind then
    -- Only a change to what is drawn matters: counting rows changes the stamp too.
    if not vim.deep_equal(page.rows, self.page and self.page.rows) then
      drawing.outdate(self.buffer, 'out of date until :w or :e!')
    end
    return
  end
  local row, index = self:cursor(window)
  self.grid, self.page, self.rows = grid, page, {}
  local line = drawing.draw(self.buffer, grid, page)
  local target = row and line or window and vim.api.nvim_win_get_cursor(window)[1]
  for offset, each in ipairs(page.rows) do
    self.rows[each.number] = each
    target = row and each.number == row.number and line + offset - 1 or target
  end
  if window and self.wants_top and grid.phase ~= 'learning' then
    self.wants_top = false
    target, index = line, nil
    for offset, each in ipairs(page.rows) do
      target = each.asks and each.asks == grid.transform and line + offset - 1 or target
    end
  elseif not row then
    return
  end
  self:place_cursor(window, math.min(target, vim.api.nvim_buf_line_count(self.buffer)), index)
end

--- Without an index, it goes to the current transform's first output.
function Grid:place_cursor(window, line, index)
  for at, column in ipairs(self.grid.columns) do
    index = index or (column.transform and column.transform == self.grid.transform and at) or nil
  end
  local cell = lines.cells(vim.fn.getbufoneline(self.buffer, line))[index]
  local _, now = self:cursor(window)
  local column = vim.api.nvim_win_get_cursor(window)[2]
  if cell and now ~= index then
    column = math.min(cell.first, cell.bar - 1)
  end
  vim.api.nvim_win_set_cursor(window, { line, column })
end

--- The row under the cursor, and the index of its cell.
function Grid:cursor(window)
  if not window then
    return
  end
  local line, column = unpack(vim.api.nvim_win_get_cursor(window))
  local cells = lines.cells(vim.fn.getbufoneline(self.buffer, line))
  local index = 1
  while cells[index + 1] and column > cells[index].bar do
    index = index + 1
  end
  return self.rows[tonumber(cells[0].text)], index
end

--- Refuses while typed cells would be lost.
function Grid:check_written()
  if vim.bo[self.buffer].modified then
    error('the grid has typed cells. Learn from them with :w, or drop them with :e!', 0)
  end
end

function Grid:turn_to(view, start)
  self:check_written()
  self.view, self.start, self.wants_top = view, start, true
  self:follow()
end

function Grid:turn_page(by)
  local last = math.max(math.ceil(self.page.total / PAGE_ROWS) - 1, 0) * PAGE_ROWS
  self:turn_to(self.view, math.min(math.max(self.start + by * PAGE_ROWS, 0), last))
end

--- Changes the source, and writes it unless it had changes of the user's own.
function Grid:change_source(change)
  local is_ours = not vim.bo[self.source].modified
  vim.api.nvim_buf_call(self.source, function()
    vim.cmd('let &l:undolevels = &l:undolevels') -- Each change is an undo step of its own.
    change()
    if is_ours and vim.fn.bufname() ~= '' then
      vim.cmd('silent update')
    end
  end)
end

--- Makes the edit that a request gives, and gives the request's result.
function Grid:edit(method, params)
  local result = self:ask(method, params)
  self:change_source(function()
    requests.edit(self.source, result.edit or result)
  end)
  self:outdate()
  return result
end

return Grid
