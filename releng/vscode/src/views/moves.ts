import * as vscode from 'vscode';
import { tabsOf } from '../sources.ts';
import { addressUri, parseAddress } from './address.ts';

/** Replaces each view of a source that has been renamed, or whose folder has, by one of the new file. */
export async function followMoves(moves: vscode.FileRenameEvent['files']): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  // The one in front is opened last, and so stays in front.
  const inOrder = tabs.toSorted((a, b) => Number(a.isActive) - Number(b.isActive));
  for (const tab of inOrder) {
    const address = tab.input instanceof vscode.TabInputText ? parseAddress(tab.input.uri) : undefined;
    const move = moves.find(({ oldUri }) => `${address?.source.toString()}/`.startsWith(`${oldUri.toString()}/`));
    if (!address || !move) continue;
    const source = vscode.Uri.joinPath(move.newUri, address.source.path.slice(move.oldUri.path.length));
    const options = { viewColumn: tab.group.viewColumn, preserveFocus: true, preview: false };
    await vscode.window.showTextDocument(addressUri({ ...address, source }), options);
    // Opening a tab may have replaced the objects of all the others.
    const outdated = tabsOf(addressUri(address)).filter(({ group }) => group.viewColumn === options.viewColumn);
    await vscode.window.tabGroups.close(outdated, true);
  }
}
