-- Neovim reads this file if its option 'exrc' is set. Otherwise, copy it into init.lua.
vim.lsp.config('addgen', {
  cmd = { 'addgen', 'lsp' },
  filetypes = { 'cue', 'yaml', 'json' },
  root_markers = { 'cue.mod', '.git' },
})
vim.lsp.enable('addgen')
