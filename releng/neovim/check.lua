-- Runs in a Neovim that has opened a file with a shape error on its second line.

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function await(what, condition)
  assert(vim.wait(120000, condition, 20), 'never saw ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

await('the shape error', function()
  return #errors() == 1
end)
local found = errors()[1]
assert(found.lnum == 1 and found.message:find('1x3'), 'the wrong error: ' .. vim.inspect(found))

vim.api.nvim_buf_set_lines(0, 1, 2, true, { 'print größe @ transpose(größe)' })
await('the error go', function()
  return #errors() == 0
end)
