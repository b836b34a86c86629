import * as vscode from 'vscode';
import { setting } from '../settings.ts';
import { PTX } from './stages.ts';
import type { View } from './view.ts';
import type { Views } from './views.ts';

/** Marks a stale view in its text, on its tab and in the status bar, which also names the GPU of a PTX view. */
export function showViewStatus(views: Views): vscode.Disposable {
  const faded = vscode.window.createTextEditorDecorationType({ opacity: '0.45' });
  const tabsChanged = new vscode.EventEmitter<vscode.Uri[]>();

  const warning = vscode.window.createStatusBarItem('mg.stale', vscode.StatusBarAlignment.Left);
  warning.name = 'Mountain Goat: Stale View';
  warning.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');
  warning.command = 'workbench.actions.view.problems';

  const architecture = vscode.window.createStatusBarItem('mg.architecture', vscode.StatusBarAlignment.Right, 101);
  architecture.name = 'Mountain Goat: GPU Architecture';
  architecture.tooltip = 'Select the GPU architecture';
  architecture.command = 'mg.selectArchitecture';

  function fade({ editors, problem, stale }: View): void {
    for (const editor of editors) {
      const range = new vscode.Range(0, 0, editor.document.lineCount, 0);
      const hoverMessage = new vscode.MarkdownString().appendText(`Stale: ${problem ?? ''}`);
      editor.setDecorations(faded, stale ? [{ range, hoverMessage }] : []);
    }
  }

  function update(): void {
    const { visible } = views;
    visible.forEach(fade);
    tabsChanged.fire(views.all.map(({ uri }) => uri));

    const failed = visible.find(({ stale }) => stale);
    warning.tooltip = failed?.problem;
    setText(warning, failed && `$(warning) ${failed.stage.title} is stale`);

    const ptx = visible.find(({ stage }) => stage === PTX);
    setText(
      architecture,
      ptx && `$(${ptx.compiling ? 'loading~spin' : 'chip'}) ${setting('architecture', ptx.source)}`,
    );
  }

  return vscode.Disposable.from(
    faded,
    tabsChanged,
    warning,
    architecture,
    views.onDidChange(update),
    vscode.window.registerFileDecorationProvider({
      onDidChangeFileDecorations: tabsChanged.event,
      provideFileDecoration: (uri) =>
        views.find(uri)?.stale
          ? new vscode.FileDecoration('!', 'Stale', new vscode.ThemeColor('list.warningForeground'))
          : undefined,
    }),
  );
}

function setText(item: vscode.StatusBarItem, text: string | undefined): void {
  item.text = text ?? '';
  if (text) item.show();
  else item.hide();
}
