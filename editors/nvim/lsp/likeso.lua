--- Neovim 0.12 ignores every refresh after a buffer's first edit, because it takes the spent timer
--- of that edit for a request to come. A lens would then miss a change to its table.
local function refresh_lenses(...)
  pcall(function()
    for _, lenses in pairs(require('vim.lsp._capability').all.codelens.active) do
      if lenses.timer and lenses.timer:is_closing() then
        lenses.timer = nil
      end
    end
  end)
  return vim.lsp.handlers['workspace/codeLens/refresh'](...)
end

--- Neovim records a server's progress, and leaves it to others to show.
local function show_progress(err, params, ...)
  local ended = params.value.kind == 'end'
  vim.api.nvim_echo({ { params.value.message or (ended and 'done' or 'learning') } }, false, {
    id = 'likeso',
    kind = 'progress',
    source = 'likeso',
    title = 'likeso',
    status = ended and 'success' or 'running',
  })
  vim.cmd.redrawstatus()
  return vim.lsp.handlers['$/progress'](err, params, ...)
end

---@type vim.lsp.Config
return {
  cmd = { 'likeso-lsp' },
  filetypes = { 'likeso' },
  settings = { likeso = { inlayHints = true, codeLens = true } },
  commands = {
    ['likeso.grid'] = function(lens, context)
      require('likeso.grid.commands').from_source(context.bufnr, lens.arguments[2])
    end,
  },
  handlers = {
    ['$/progress'] = show_progress,
    ['workspace/codeLens/refresh'] = refresh_lenses,
  },
  on_attach = function(_, bufnr)
    vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
    vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end,
}
