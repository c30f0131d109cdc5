// @ts-check
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
exports.activate = () => {
  const settings = () => vscode.workspace.getConfiguration("fuda");
  const encoding = settings().get("encoding", "");
  client = new LanguageClient(
    "fuda",
    { command: settings().get("path", "fuda"), args: encoding ? ["lsp", "--encoding", encoding] : ["lsp"] },
    {
      documentSelector: [
        { language: "fuda", scheme: "file" },
        { language: "fuda", scheme: "untitled" },
      ],
      initializationOptions: () => ({ ruleset: settings().get("ruleset"), with: settings().get("with") }),
      synchronize: { configurationSection: "fuda" },
    },
  );
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
