if vim.g.loaded_likeso then
  return
end
vim.g.loaded_likeso = true

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('likeso', {}),
  pattern = 'likeso',
  desc = 'Say why the likeso server cannot start, which Neovim would only log',
  callback = function()
    local problem = require('likeso').problem()
    if problem then
      vim.schedule(function()
        vim.notify_once('likeso: ' .. problem, vim.log.levels.WARN)
      end)
    end
  end,
})

if require('likeso').supported then
  vim.lsp.enable('likeso')
end
