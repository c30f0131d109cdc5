-- Starts `fuda lsp` for .fuda files, on Neovim 0.7 and later. The settings are in vim.g.fuda.

---@type integer?
local client

---@return integer? id of the one client, which serves every game
local function running_client()
  if client and vim.lsp.get_client_by_id(client) then
    return client
  end
  local config = { name = "fuda", cmd = { "fuda", "lsp" }, root_dir = vim.fn.getcwd(), init_options = vim.g.fuda }
  if vim.g.fuda and vim.g.fuda.encoding then
    config.cmd = { "fuda", "lsp", "--encoding", vim.g.fuda.encoding }
  end
  client = (vim.lsp.start or vim.lsp.start_client)(config)
  return client
end

local group = vim.api.nvim_create_augroup("fuda", {})

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, { group = group, pattern = "*.fuda", command = "setlocal filetype=fuda" })

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "fuda",
  callback = function()
    vim.cmd("setlocal commentstring=//\\ %s expandtab shiftwidth=2 omnifunc=v:lua.vim.lsp.omnifunc tagfunc=v:lua.vim.lsp.tagfunc")
    local id = running_client()
    if id then
      vim.lsp.buf_attach_client(vim.api.nvim_get_current_buf(), id)
    end
  end,
})
