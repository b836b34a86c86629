import * as vscode from 'vscode';
import { editorsOf } from '../sources.ts';
import { STAGES, type Stage } from './stages.ts';
import type { Views } from './views.ts';

export async function pickStage(): Promise<Stage | undefined> {
  const items = STAGES.map((stage) => ({ label: stage.title, description: stage.detail, stage }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'The stage to show beside the source' }))?.stage;
}

/** Opens a view with the other views, or else beside the source, and leaves the keyboard where it is. */
export async function showView(views: Views, source: vscode.TextDocument, stage: Stage, line?: number): Promise<void> {
  if (editorsOf(source.uri).length === 0) await vscode.window.showTextDocument(source, vscode.ViewColumn.One);
  const view = views.at({ source: source.uri, stage });
  view.requestedLine = line;
  const viewColumn = (view.editors[0] ?? views.visible[0]?.editors[0])?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.window.showTextDocument(view.uri, { viewColumn, preserveFocus: true, preview: false });
  views.announce(view);
}
