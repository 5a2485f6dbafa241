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

local function command(name, action, options)
  vim.api.nvim_create_user_command(name, function(given)
    require('likeso.grid.commands')[action](given)
  end, options)
end

command('LikesoGrid', 'open', {
  desc = 'Open the grid of a table or a .likeso file',
  nargs = '?',
  complete = 'file',
})
command('LikesoColumn', 'add_column', { desc = 'Add a column to the grid' })
command('LikesoApply', 'apply', {
  desc = "Write the grid's table with its new columns",
  nargs = '?',
  complete = 'file',
  bang = true,
})

if require('likeso').supported then
  vim.lsp.enable('likeso')
end
