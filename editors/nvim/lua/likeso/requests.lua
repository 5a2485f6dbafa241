--- Requests to the server, written as plain calls inside `M.task`.
local M = {}

--- Runs a function that may wait. An error in it is shown as a message.
function M.task(work)
  coroutine.wrap(function()
    local ok, problem = pcall(work)
    if not ok then
      vim.notify('likeso: ' .. tostring(problem), vim.log.levels.ERROR)
    end
  end)()
end

--- Calls `start` with a callback, and gives what that is first called with.
function M.await(start)
  local thread, is_waiting = coroutine.running(), true
  start(vim.schedule_wrap(function(...)
    if is_waiting then
      is_waiting = false
      coroutine.resume(thread, ...)
    end
  end))
  return coroutine.yield()
end

--- The server of a buffer, or else any, started if there is none.
---@return vim.lsp.Client
function M.client(buffer)
  local problem = require('likeso').problem()
  if problem then
    error(problem, 0)
  end
  local id = vim.lsp.start(vim.lsp.config.likeso, { bufnr = buffer, attach = buffer ~= nil })
  local client = id and vim.lsp.get_client_by_id(id)
  while client and not client.initialized and not client:is_stopped() do
    M.await(function(done)
      vim.defer_fn(done, 20)
    end)
  end
  if not client or client:is_stopped() then
    error('the server does not start. See :checkhealth likeso.', 0)
  end
  return client
end

--- A field that is `null` becomes `nil`. In a list it stays `vim.NIL`.
local function without_nulls(value)
  if type(value) == 'table' then
    for key, each in pairs(value) do
      value[key] = without_nulls(each)
      if each == vim.NIL and type(key) == 'string' then
        value[key] = nil
      end
    end
  end
  return value
end

--- Gives the result, or nothing if it is cancelled, and raises the server's error.
---@param buffer integer? A `.likeso` buffer, whose latest text the server gets first.
---@param sent fun(cancel: function)? Is given a function that cancels the request.
function M.ask(buffer, method, params, sent)
  local client = M.client(buffer)
  local problem, result = M.await(function(done)
    local _, id = client:request(method, params, done, buffer)
    if sent then
      sent(function()
        if client.requests[id] then
          client:cancel_request(id)
        end
        done()
      end)
    end
  end)
  if problem then
    error(problem.message, 0)
  end
  return without_nulls(result)
end

--- Gives the user's choice from a menu, or nothing.
function M.select(prompt, items, format_item)
  return (M.await(function(done)
    vim.ui.select(items, { prompt = prompt, format_item = format_item }, done)
  end))
end

function M.edit(buffer, edit)
  vim.lsp.util.apply_workspace_edit(edit, M.client(buffer).offset_encoding)
end

return M
