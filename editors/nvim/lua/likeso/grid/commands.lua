--- `:LikesoGrid`, `:LikesoColumn` and `:LikesoApply`.
local Grid = require('likeso.grid.buffer')
local requests = require('likeso.requests')

local M = {}

local function load(path)
  local buffer = vim.fn.bufadd(path)
  vim.fn.bufload(buffer)
  vim.bo[buffer].buflisted = true
  return buffer
end

--- Goes to a source's grid, which opens in a new window if there is none.
local function enter(source, transform)
  local grid = vim.iter(vim.tbl_values(Grid.open)):find(function(each)
    return each.source == source
  end)
  if grid then
    vim.fn.win_gotoid(vim.fn.win_findbuf(grid.buffer)[1])
  else
    grid = Grid.new(source)
    vim.api.nvim_open_win(grid.buffer, true, { split = 'below' })
    vim.cmd.setlocal({ 'nowrap', 'nonumber', 'nospell', 'nolist', 'textwidth=0', 'cursorline' })
    require('likeso.grid.keys').attach(grid)
    vim.bo[grid.buffer].filetype = 'likeso_grid'
  end
  grid.place.table, grid.place.transform = nil, transform
  grid:turn_to('review', 0)
  return grid
end

local function check_saved(uri)
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    if buffer.name == vim.uri_to_fname(uri) then
      error(('%s has changes that are not written.'):format(vim.fs.basename(buffer.name)), 0)
    end
  end
end

local function pick_inputs(columns)
  local several = { name = 'Several columns…' }
  local inputs, is_adding = {}, false
  local left = vim.list_extend(vim.list_slice(columns), { several })
  while true do
    local prompt = is_adding and 'Which columns are the inputs?' or 'Which column is the input?'
    local picked = #columns == 1 and columns[1]
      or requests.select(prompt, left, function(column)
        return column.first and ('%s  (%s)'):format(column.name, column.first) or column.name
      end)
    if not picked then
      return {}
    elseif picked ~= several then
      table.insert(inputs, picked)
      left = vim.tbl_filter(function(each)
        return each ~= picked
      end, left)
    end
    if is_adding == (picked == several) then
      return inputs
    end
    is_adding, several.name = true, 'Done'
  end
end

--- The parameters of `likeso/addColumn`, or nothing if the user gives up.
local function ask_for_column(uri, sheets)
  local sheet = #sheets == 1 and sheets[1]
    or requests.select('Which sheet?', sheets, function(each)
      return each.name
    end)
  local inputs = sheet and pick_inputs(sheet.columns) or {}
  local names = inputs[1]
    and requests.await(function(done)
      local prompt = 'Name the new column (or several, with commas): '
      vim.ui.input({ prompt = prompt, default = inputs[1].output }, done)
    end)
  if names then
    inputs = vim.tbl_map(function(column)
      return column.name
    end, inputs)
    return { source = uri, sheet = sheet.name, inputs = inputs, outputs = vim.split(names, ',') }
  end
end

local function add_column(grid, column)
  grid.place.transform = grid:edit('likeso/addColumn', column).transform
  grid.place.table = nil
  grid:turn_to('review', 0)
end

local function from_table(path)
  local uri = vim.uri_from_fname(vim.fn.fnamemodify(path, ':p'))
  check_saved(uri)
  local found = requests.ask(nil, 'likeso/table', { uri = uri })
  local column = not found.transform and ask_for_column(uri, found.sheets)
  if found.transform or column then
    local grid = enter(load(vim.uri_to_fname(found.file)), found.transform)
    return column and add_column(grid, column)
  end
end

--- The grid of the current buffer, which must have a table.
local function current()
  local buffer = vim.api.nvim_get_current_buf()
  local grid = Grid.open[buffer] or (vim.bo.filetype == 'likeso' and enter(buffer))
  if not grid then
    error('open a grid first, with :LikesoGrid.', 0)
  end
  grid:check_written()
  local source = grid:ask('likeso/grid', {}).source
  if not source then
    error('this grid has no table. Name one above the transform: @data "table.csv"', 0)
  end
  check_saved(source.uri)
  return grid, source
end

function M.from_source(source, transform)
  requests.task(function()
    enter(source, transform)
  end)
end

function M.open(given)
  requests.task(function()
    local path = given.fargs[1] and vim.fn.expand(given.fargs[1])
    if path and path:find('%.likeso$') then
      enter(load(path))
    elseif not path and vim.bo.filetype == 'likeso' then
      enter(vim.api.nvim_get_current_buf())
    elseif not path and Grid.open[vim.api.nvim_get_current_buf()] then
      Grid.open[vim.api.nvim_get_current_buf()]:outdate()
    else
      from_table(path or vim.api.nvim_buf_get_name(0))
    end
  end)
end

function M.add_column()
  requests.task(function()
    local grid, source = current()
    local sheets = vim.tbl_filter(function(sheet)
      return not source.sheet or sheet.name == source.sheet
    end, requests.ask(nil, 'likeso/table', { uri = source.uri }).sheets)
    local column = ask_for_column(source.uri, sheets)
    return column and add_column(grid, column)
  end)
end

--- `CTRL-C` in the grid cancels it. Gives nothing then.
local function write_table(grid, params)
  local ok, applied = pcall(grid.ask, grid, 'likeso/apply', params, function(cancel)
    vim.keymap.set('n', '<C-c>', cancel, { buffer = grid.buffer, desc = 'Cancel :LikesoApply' })
  end)
  pcall(vim.keymap.del, 'n', '<C-c>', { buffer = grid.buffer })
  if not ok then
    error(applied, 0)
  end
  return applied
end

function M.apply(given)
  requests.task(function()
    local grid, source = current()
    local path = given.fargs[1] and vim.fn.fnamemodify(vim.fn.expand(given.fargs[1]), ':p')
      or vim.fs.joinpath(vim.fs.dirname(vim.uri_to_fname(source.uri)), source.target)
    local confirmed = given.bang and { 'file' } or {}
    local params = { target = vim.uri_from_fname(path), confirmed = confirmed }
    params.workDoneToken = 'likeso-apply-' .. vim.uv.hrtime()
    check_saved(params.target)
    local applied = write_table(grid, params)
    while applied and applied.confirm do
      local answer = requests.select(applied.confirm.question, { 'Cancel', 'Replace' }, tostring)
      if answer ~= 'Replace' then
        return
      end
      table.insert(confirmed, applied.confirm.key)
      applied = write_table(grid, params)
    end
    if not applied then
      return vim.notify('likeso: cancelled.')
    end
    grid:edit('likeso/writePrograms', {})
    local level = #applied.doubts > 0 and vim.log.levels.WARN or vim.log.levels.INFO
    vim.notify(table.concat({ 'likeso: ' .. applied.message, unpack(applied.doubts) }, '\n'), level)
  end)
end

return M
