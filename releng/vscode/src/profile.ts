import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Feeds } from './feeds.ts';
import { editorsOf } from './sources.ts';

const PROFILE = 'profile.tsv';

/** Shows each line's share of a profiled run's time, left of the code, until the next edit or run. */
export function showProfiles(feeds: Feeds): vscode.Disposable {
  const column = vscode.window.createTextEditorDecorationType({
    before: { width: '6ch', margin: '0 1ch 0 0', color: new vscode.ThemeColor('editor.foreground') },
  });
  const profiles = new Map<string, Map<number, number>>();

  function paint(editor: vscode.TextEditor): void {
    const shares = profiles.get(editor.document.uri.toString());
    const lines = Array.from({ length: shares ? editor.document.lineCount : 0 }, (_, line) => ({
      range: new vscode.Range(line, 0, line, 0),
      renderOptions: { before: cell(shares?.get(line + 1)) },
    }));
    editor.setDecorations(column, lines);
  }

  function forget(source: vscode.Uri): void {
    if (profiles.delete(source.toString())) editorsOf(source).forEach(paint);
  }

  return vscode.Disposable.from(
    column,
    feeds.onDidWrite(async ({ feed, file }) => {
      if (file !== PROFILE) return;
      // Its removal is a change too.
      const rows = (await readFile(path.join(feed.folder, file), 'utf8').catch(() => '')).split('\n').filter(Boolean);
      if (rows.length === 0) return;
      profiles.set(feed.source.toString(), new Map(rows.map((row) => row.split('\t').map(Number) as [number, number])));
      editorsOf(feed.source).forEach(paint);
    }),
    feeds.onDidEmpty(({ source }) => forget(source)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) forget(document.uri);
    }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
  );
}

function cell(share: number | undefined): vscode.ThemableDecorationAttachmentRenderOptions {
  const text = share === undefined || share < 0.0005 ? '' : `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;
  return {
    contentText: text.padStart(5, '\u00a0'),
    backgroundColor: `rgba(255, 110, 40, ${(0.6 * Math.sqrt(share ?? 0)).toFixed(2)})`,
  };
}
