import * as vscode from 'vscode';
import { fileName, STAGES, type Stage } from './stages.ts';

export const VIEW_SCHEME = 'mg-view';

/** All that identifies a view. It is kept in the view's URI, which is all that a menu or a reopened tab gives. */
export interface Address {
  readonly source: vscode.Uri;
  readonly stage: Stage;
}

export function addressUri({ source, stage }: Address): vscode.Uri {
  const query = new URLSearchParams({ source: source.toString(), stage: stage.suffix }).toString();
  return vscode.Uri.from({ scheme: VIEW_SCHEME, path: `/${fileName(source.path, stage)}`, query });
}

export function parseAddress(uri: vscode.Uri): Address | undefined {
  if (uri.scheme !== VIEW_SCHEME) return undefined;
  const query = new URLSearchParams(uri.query);
  const source = query.get('source');
  const stage = STAGES.find(({ suffix }) => suffix === query.get('stage'));
  return source && stage ? { source: vscode.Uri.parse(source), stage } : undefined;
}
