import * as vscode from 'vscode';

/** A panel beside the editor, which runs one of the scripts in `pages`. No text of the user's goes into its HTML. */
export function openPanel(extension: vscode.Uri, page: 'pictures' | 'tensor', title: string): vscode.WebviewPanel {
  const pages = vscode.Uri.joinPath(extension, 'pages');
  const panel = vscode.window.createWebviewPanel(
    `mg.${page}`,
    title,
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, localResourceRoots: [pages], retainContextWhenHidden: true },
  );
  const own = panel.webview.cspSource;
  const address = (name: string) => panel.webview.asWebviewUri(vscode.Uri.joinPath(pages, name)).toString();
  panel.iconPath = vscode.Uri.joinPath(extension, 'images', 'file.svg');
  panel.webview.html = `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src ${own}; script-src ${own}">
        <link rel="stylesheet" href="${address('pages.css')}">
      </head>
      <body><script src="${address(`${page}.js`)}"></script></body>
    </html>`;
  return panel;
}
