vim.filetype.add({ extension = { likeso = 'likeso' } })
