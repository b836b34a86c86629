import * as vscode from 'vscode';
import manifest from '../package.json' with { type: 'json' };
import { setting } from './settings.ts';
import { parseAddress } from './views/address.ts';

export async function selectArchitecture(): Promise<void> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const file = active && (parseAddress(active)?.source ?? active);
  const { enum: names, enumDescriptions } = manifest.contributes.configuration.properties['mg.architecture'];
  const choice = await vscode.window.showQuickPick(
    names.map((label, index) => ({ label, description: enumDescriptions[index] })),
    { placeHolder: `The GPU that the PTX is for (now ${setting('architecture', file)})`, matchOnDescription: true },
  );
  if (!choice) return;
  const settings = vscode.workspace.getConfiguration('mg', file);
  await settings.update('architecture', choice.label, decidingLevel(settings));
}

/** A value written at a wider level would stay hidden. */
function decidingLevel(settings: vscode.WorkspaceConfiguration): vscode.ConfigurationTarget {
  const levels = settings.inspect('architecture');
  if (levels?.workspaceFolderValue !== undefined) return vscode.ConfigurationTarget.WorkspaceFolder;
  if (levels?.workspaceValue !== undefined) return vscode.ConfigurationTarget.Workspace;
  return vscode.ConfigurationTarget.Global;
}
