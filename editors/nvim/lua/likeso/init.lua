local M = {}

M.supported = vim.fn.has('nvim-0.12') == 1

--- What keeps the server from starting, and the fix.
---@return string?
function M.problem()
  if not M.supported then
    return 'the language server needs Neovim 0.12 or later.'
  end
  local cmd = vim.lsp.config.likeso.cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    local advice = 'Run `pipx install .` in a clone of likeso, or see :help likeso-server.'
    return ('%s was not found. %s'):format(cmd[1], advice)
  end
end

return M
