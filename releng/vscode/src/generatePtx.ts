import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf, withoutLinks } from './messages.ts';
import type { Server } from './server.ts';
import { setting } from './settings.ts';
import { fileName, PTX } from './views/stages.ts';

/** Writes the PTX of the text in the editor, saved or not, beside its file. */
export async function generatePtx(server: Server, source: vscode.TextDocument): Promise<void> {
  const ptx = await compile(server, source.uri);
  if (ptx === undefined) return;
  const file = await destination(source);
  if (!file) return;
  await vscode.workspace.fs.writeFile(file, Buffer.from(ptx));

  const message = `Wrote ${path.basename(file.fsPath)} for ${setting('architecture', source.uri)}.`;
  if (await vscode.window.showInformationMessage(withoutLinks(message), 'Open')) {
    await vscode.window.showTextDocument(file);
  }
}

/** Gives nothing if the user cancels. */
function compile(server: Server, source: vscode.Uri): Thenable<string | undefined> {
  const progress = { location: vscode.ProgressLocation.Notification, title: 'Generating PTX', cancellable: true };
  return vscode.window.withProgress(progress, async (_, cancellation) => {
    try {
      return (await server.view(source, PTX, cancellation)).text;
    } catch (cause) {
      if (cancellation.isCancellationRequested) return undefined;
      throw new Error(`No PTX was written: ${messageOf(cause)}`, { cause });
    }
  });
}

async function destination(source: vscode.TextDocument): Promise<vscode.Uri | undefined> {
  if (source.isUntitled) return vscode.window.showSaveDialog({ filters: { PTX: ['ptx'] } });
  return vscode.Uri.joinPath(source.uri, '..', fileName(source.uri.path, PTX));
}
