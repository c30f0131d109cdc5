-- Acts as an author on the first line of the open file, and writes what it saw to seen.json.

---@param what string
---@param done fun(): boolean
local function wait_for(what, done)
  assert(vim.wait(40000, done, 20), "waited in vain for " .. what)
end

---@return integer
local function errors()
  return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function act()
  local seen, line = {}, vim.api.nvim_get_current_line()
  seen.syntax = vim.fn.synIDattr(vim.fn.synID(1, 7, true), "name")

  wait_for("a diagnostic", function() return errors() == 1 end)
  local mistake = vim.diagnostic.get(0)[1]
  seen.marked = line:sub(mistake.col + 1, mistake.end_col)

  vim.api.nvim_win_set_cursor(0, { 1, mistake.end_col })
  local encoding = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1].offset_encoding
  local position = vim.lsp.util.make_position_params(0, encoding)
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", position, 40000))
  seen.offered = {}
  for _, item in ipairs(answer.result) do
    table.insert(seen.offered, item.label)
    if vim.startswith(item.label, seen.marked) then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), encoding)
    end
  end
  seen.completed = vim.api.nvim_get_current_line()
  wait_for("the diagnostic to go", function() return errors() == 0 end)

  vim.fn.search("撃力", "b")
  vim.lsp.buf.definition()
  wait_for("a jump", function() return vim.fn.expand("%:t") ~= "cards.fuda" end)
  local cursor = vim.api.nvim_win_get_cursor(0)
  seen.definition = { file = vim.fn.expand("%:t"), line = cursor[1], byte = cursor[2] }

  vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
end

vim.o.hidden = true
vim.schedule(function()
  local ok, failure = pcall(act)
  io.stderr:write(failure or "")
  vim.cmd(ok and "qall!" or "cquit")
end)
