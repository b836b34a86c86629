import * as vscode from 'vscode';

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

/** A notification would make a link, even to a command, of `[text](target)` in a file's name or an error. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

export async function reportingFailure(work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (failure) {
    void vscode.window.showErrorMessage(withoutLinks(messageOf(failure)));
  }
}
