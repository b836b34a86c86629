import * as vscode from 'vscode';
import { parseAddress } from './views/address.ts';

/** Not the old versions that a diff shows, which would be checked as if they were files. */
export const SOURCES = [
  { language: 'mg', scheme: 'file' },
  { language: 'mg', scheme: 'untitled' },
];

/** What a command is given: a string by a code lens, a URI by a menu, and nothing by a key or the palette. */
export type Target = string | vscode.Uri | undefined;

export function isSource(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SOURCES, document) > 0;
}

/** The program that a command is meant for. A view stands for its source. */
export async function sourceOf(target: Target): Promise<vscode.TextDocument> {
  const uri =
    typeof target === 'string' ? vscode.Uri.parse(target) : (target ?? vscode.window.activeTextEditor?.document.uri);
  const document = uri && (await vscode.workspace.openTextDocument(parseAddress(uri)?.source ?? uri));
  if (!document || !isSource(document)) throw new Error('Open a Mountain Goat file first.');
  return document;
}

export function sameUri(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => sameUri(editor.document.uri, uri));
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, uri));
}
