--- What the keys do in a grid, and what writing it does.
local drawing = require('likeso.grid.drawing')
local lines = require('likeso.grid.lines')
local requests = require('likeso.requests')

local M = {}

local function set_examples(self, examples)
  self.wants_top = self.view == 'review'
  self:edit('likeso/setExamples', { examples = examples })
end

--- `:wq` must not quit before the examples are in the file, so this waits for them.
local function write(self)
  local text = vim.api.nvim_buf_get_lines(self.buffer, 0, -1, false)
  local is_done = false
  requests.task(function()
    local ok, problem = pcall(function()
      set_examples(self, lines.examples(text, self.grid.columns, self.rows))
      vim.bo[self.buffer].modified = false
    end)
    is_done = true
    if not ok then
      error(problem, 0)
    end
  end)
  vim.wait(math.huge, function()
    return is_done
  end, 5)
end

--- The row and the index of the output under the cursor.
local function output(self)
  local row, index = self:cursor(0)
  local column = row and self.grid.columns[index]
  if column and column.transform then
    return row, index
  end
end

local function confirm(self)
  self:check_written()
  local row, index = output(self)
  if not row or row.cells[index].state == 'empty' then
    error('put the cursor on an output that likeso has filled.', 0)
  end
  local value = row.cells[index].text or vim.NIL
  set_examples(self, { lines.example(self.grid.columns, row, index, value) })
end

local function explain(self)
  local row, index = self:cursor(0)
  local cell = row and row.cells[index]
  local text = cell and vim.split((cell.text or 'no value') .. '\n' .. cell.note, '\n') or {}
  if not cell or cell.state ~= 'input' then
    table.insert(text, self.grid.program)
  end
  vim.lsp.util.open_floating_preview(text, '', { focus_id = 'likeso' })
end

local function mark_pieces(self)
  local line, row, index = vim.fn.line('.'), output(self)
  local runs = {}
  if row then
    local column = self.grid.columns[index]
    local place = vim.fn.index(column.outputs, index - 1)
    if column.transform ~= self.place.transform or place ~= self.place.output then
      self.place.transform, self.place.output = column.transform, place
      self:follow()
    end
    local params = { column = index - 1, inputs = lines.texts(row, column.inputs) }
    local ok, trace = pcall(self.ask, self, 'likeso/trace', params)
    if not (ok and vim.api.nvim_get_current_buf() == self.buffer and self:cursor(0) == row) then
      return
    end
    runs[index] = trace.output
    for at, input in ipairs(column.inputs) do
      runs[input + 1] = trace.inputs[at]
    end
  end
  drawing.mark_pieces(self.buffer, line - 1, runs)
end

local function entries(self)
  local grid, found = self.grid, {}
  local function add(title, action, ...)
    table.insert(found, { title = title, action = action, arguments = { ... } })
  end
  local question = grid.question
  for _, answer in ipairs(question and question.answers or {}) do
    local example = { transform = question.transform, inputs = question.inputs }
    example.outputs, example.typed = answer.outputs, vim.fn.range(#answer.outputs)
    add('Answer: ' .. answer.title, set_examples, { example })
  end
  for _, choice in ipairs(grid.choices) do
    add(('Use %s. %s'):format(choice.title, choice.effect), self.edit, 'likeso/choose', {
      view = choice.view,
    })
    add('    Show the rows that it changes', self.turn_to, choice.view, 0)
  end
  if grid.more then
    add('More alternatives', function()
      self:ask('likeso/more', {})
      self.grid = self:ask('likeso/grid', {})
      M.menu(self)
    end)
  end
  for _, name in ipairs(grid.tables) do
    if name ~= grid.table then
      add('Show ' .. name, function()
        self.place.table, self.place.transform = name, nil
        self:turn_to('review', 0)
      end)
    end
  end
  return found
end

function M.menu(self)
  self:check_written()
  local chosen = requests.select(self.grid.transform or 'likeso', entries(self), function(entry)
    return entry.title
  end)
  if chosen then
    chosen.action(self, unpack(chosen.arguments))
  end
end

local function turn_view(self, by)
  local names = vim.tbl_map(function(view)
    return view.name
  end, self.grid.views)
  self:turn_to(names[(vim.fn.index(names, self.view) + by) % #names + 1], 0)
end

--- Typed cells are undone in the grid. With none, it is the source's last change.
local function undo(self, command)
  local own = vim.fn.undotree(self.buffer)
  if vim.bo[self.buffer].modified or (command == 'redo' and own.seq_cur < own.seq_last) then
    return vim.cmd(command)
  end
  self:change_source(vim.cmd[command])
end

function M.attach(self)
  local function task(action, argument)
    return function()
      local count = type(argument) == 'number' and argument * vim.v.count1 or argument
      requests.task(function()
        return self.grid and action(self, count)
      end)
    end
  end
  for keys, mapping in pairs({
    ['<CR>'] = { 'The cell is right: make it an example', task(confirm) },
    ['K'] = { 'Explain the cell', task(explain) },
    ['gra'] = { 'Answer the question, or use another program', task(M.menu) },
    [']v'] = { 'Next view', task(turn_view, 1) },
    ['[v'] = { 'Previous view', task(turn_view, -1) },
    [']p'] = { 'Next page', task(self.turn_page, 1) },
    ['[p'] = { 'Previous page', task(self.turn_page, -1) },
    ['u'] = { 'Undo', task(undo, 'undo') },
    ['<C-r>'] = { 'Redo', task(undo, 'redo') },
  }) do
    vim.keymap.set('n', keys, mapping[2], { buffer = self.buffer, desc = mapping[1] })
  end

  local function on(events, action)
    vim.api.nvim_create_autocmd(events, { buffer = self.buffer, nested = true, callback = action })
  end
  on('CursorMoved', task(mark_pieces))
  on('BufWriteCmd', function()
    write(self)
  end)
  on('BufReadCmd', function()
    self:outdate()
  end)
  on({ 'InsertLeave', 'TextChanged' }, function()
    if self.is_behind and not vim.bo[self.buffer].modified then
      self:follow()
    end
  end)
  on('BufWipeout', function()
    self:close()
  end)
end

return M
