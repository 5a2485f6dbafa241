---@type vim.lsp.Config
return {
  cmd = { 'likeso-lsp' },
  -- Keeps Python from importing a module that happens to lie in the current directory.
  cmd_env = { PYTHONSAFEPATH = '1' },
  filetypes = { 'likeso' },
  settings = { likeso = { inlayHints = true, codeLens = true } },

  on_attach = function(_, bufnr)
    vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
    vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end,
}
