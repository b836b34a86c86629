import * as vscode from 'vscode';

/** The manifest gives each of these a default. */
export function setting(name: 'architecture' | 'device' | 'compilerPath', file?: vscode.Uri): string {
  return vscode.workspace.getConfiguration('mg', file).get(name, '');
}
