-- Edits the file that Neovim was started with, and prints what the editor saw.
-- Its last line has `replica: 2`, which is misspelled.
local function await(what, holds)
  assert(vim.wait(30000, holds, 10), 'timed out waiting for ' .. what)
end

local function line()
  return vim.api.nvim_get_current_line()
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

local function session()
  await('an error', function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  io.write('error: ', found.code, ' on ', line():sub(found.col + 1, found.end_col), '\n')

  vim.lsp.buf.code_action({ apply = true })
  await('the error to clear', function() return #vim.diagnostic.get(0) == 0 end)
  io.write('fixed: ', line():match('replica%w*: 2'), '\n')

  -- Without its end, the file does not parse.
  press('Cvol <Esc>')
  local client = vim.lsp.get_clients({ name = 'addgen' })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  for _, item in ipairs(client:request_sync('textDocument/completion', params, 30000).result.items) do
    if item.label == 'volumeSnapshots' then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
    end
  end
  io.write('completed: ', line():match('}, (.-)%s*$'), '\n')

  await('a syntax error', function() return (vim.diagnostic.get(0)[1] or {}).code == 'syntax' end)
end

local ok, failure = pcall(session)
if not ok then
  io.stderr:write(failure, '\n')
end
vim.cmd(ok and 'quitall!' or 'cquit!')
