local M = {}

-- Time for a first start, in which Python compiles its modules, on a busy machine.
local START_MS = 60000

--- Starts a server of its own, since a broken installation can be executable all the same.
local function check_start()
  local answered, exited = false, false
  local id = vim.lsp.start(
    vim.tbl_extend('force', vim.lsp.config.likeso, {
      name = 'likeso-health',
      on_init = function()
        answered = true
      end,
      on_exit = function()
        exited = true
      end,
    }),
    { attach = false }
  )
  local client = id and vim.lsp.get_client_by_id(id)
  if client then
    vim.wait(START_MS, function()
      return answered or exited
    end)
    client:stop()
  end
  if answered then
    vim.health.ok(('The server answers: version %s'):format((client.server_info or {}).version))
  else
    vim.health.error('The server does not start.', 'Read ' .. vim.lsp.log.get_filename())
  end
end

function M.check()
  vim.health.start('likeso')
  local problem = require('likeso').problem()
  if problem then
    return vim.health.error(problem)
  end
  local cmd = vim.lsp.config.likeso.cmd
  if type(cmd) == 'table' then
    vim.health.ok('The server is ' .. vim.fn.exepath(cmd[1]))
  end
  check_start()
  if not vim.lsp.is_enabled('likeso') then
    vim.health.warn('The server is turned off.', "Run :lua vim.lsp.enable('likeso')")
  end
end

return M
