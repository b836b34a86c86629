import * as vscode from 'vscode';
import { messageOf, reportingFailure } from '../messages.ts';
import type { Cells, FromTensor, Overview, ToTensor } from './messages.ts';
import { openPanel } from './panel.ts';

/** As pages.css has its height. */
const HEAT_MAP_PIXELS = { rows: 130, columns: 130 };

/** What the Variables view passes to a command of its menu. */
export interface ChosenVariable {
  variable?: { evaluateName?: string };
}

/** Opens a viewer of an expression, which follows the debugger's chosen frame from stop to stop. */
export async function viewTensor(extension: vscode.Uri, chosen: ChosenVariable | undefined): Promise<void> {
  const expression = chosen?.variable?.evaluateName ?? (await askForExpression());
  if (!expression) return;
  const panel = openPanel(extension, 'tensor', expression);
  const post = (message: ToTensor) => panel.webview.postMessage(message);
  const following = vscode.debug.onDidChangeActiveStackItem((item) => {
    if (item instanceof vscode.DebugStackFrame) void post({ kind: 'stopped' });
  });
  panel.onDidDispose(() => void following.dispose());
  panel.webview.onDidReceiveMessage(async (message: FromTensor) => {
    const problem = (failure: unknown): ToTensor => ({ kind: 'problem', text: messageOf(failure) });
    switch (message.kind) {
      case 'overview':
        return post(
          await ask<Overview>('mg/tensor', { expression, slice: message.slice, ...HEAT_MAP_PIXELS }).then(
            (overview) => ({ kind: 'overview', expression, overview }),
            problem,
          ),
        );
      case 'cells':
        return post(
          await ask<Cells>('mg/cells', { expression, ...message.window }).then(
            (cells) => ({ kind: 'cells', window: message.window, cells }),
            problem,
          ),
        );
      case 'copy':
        return reportingFailure(
          ask<Cells>('mg/cells', { expression, ...message.window, exact: true }).then(({ texts }) =>
            vscode.env.clipboard.writeText(texts.map((row) => `${row.join('\t')}\n`).join('')),
          ),
        );
      case 'save':
        return reportingFailure(save(expression));
    }
  });
}

function askForExpression(): Thenable<string | undefined> {
  const editor = vscode.window.activeTextEditor;
  const chosen = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.active)
    : editor?.selection;
  return vscode.window.showInputBox({
    prompt: 'The tensor to view: a name, or any expression',
    value: chosen && editor?.document.getText(chosen),
  });
}

async function ask<Answer>(request: string, what: object): Promise<Answer> {
  const frame = vscode.debug.activeStackItem;
  if (!(frame instanceof vscode.DebugStackFrame) || frame.session.type !== 'mg') {
    throw new Error('No Mountain Goat program is stopped in the debugger.');
  }
  return (await frame.session.customRequest(request, { ...what, frameId: frame.frameId })) as Answer;
}

async function save(expression: string): Promise<void> {
  const folder = vscode.debug.activeDebugSession?.workspaceFolder?.uri;
  const name = `${/^[\p{L}\w.]+$/u.test(expression) ? expression : 'tensor'}.npy`;
  const target = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, name),
    filters: { NumPy: ['npy'] },
  });
  if (target) await ask('mg/saveTensor', { expression, path: target.fsPath });
}
