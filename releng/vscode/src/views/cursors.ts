import * as vscode from 'vscode';
import { editorsOf, isSource, sameUri } from '../sources.ts';
import { joined, linksAtSelection, linksAtViewLine, linksFromLine, ownLines, type Link } from './links.ts';
import { Painter, rangeOfLines } from './painter.ts';
import type { View } from './view.ts';
import type { Views } from './views.ts';

/** Shows, on both sides, which code came from which source, and keeps what belongs to the cursor in sight. */
export function linkCursors(views: Views): vscode.Disposable {
  const painter = new Painter();
  const sourceEditors = () => vscode.window.visibleTextEditors.filter(({ document }) => isSource(document));
  const viewsOf = ({ document }: vscode.TextEditor) =>
    views.visible.filter(({ source }) => sameUri(source, document.uri));

  function paintBands(): void {
    for (const editor of sourceEditors()) {
      const own = viewsOf(editor);
      // Until the new code comes, VS Code moves the old bands along with the edits, which does not flicker.
      if (own.some((view) => view.links.length === 0 && view.problem === undefined && view.bands.length > 0)) continue;
      const lines = new Set(own.flatMap((view) => view.bands.map(({ sourceLine }) => sourceLine)));
      painter.paintBands(
        editor,
        [...lines].map((line) => ({ sourceLine: line, firstLine: line, lastLine: line })),
      );
    }
    for (const view of views.visible) {
      view.editors.forEach((editor) => painter.paintBands(editor, view.bands));
    }
  }

  function follow(): void {
    const active = vscode.window.activeTextEditor;
    const leader = active && views.find(active.document.uri);
    const pointedAt = leader ? linksAtViewLine(leader.links, active.selection.active.line) : [];
    for (const editor of sourceEditors()) {
      const isLed = leader !== undefined && sameUri(leader.source, editor.document.uri);
      const sources = viewsOf(editor).flatMap((view) => {
        const links = isLed ? linksLike(view, pointedAt) : linksAtCursor(view);
        const lines = (view.requestedLine === undefined ? ownLines(links) : joined(links)).map(rangeOfLines);
        for (const viewEditor of view.editors) {
          painter.highlightLines(viewEditor, lines);
          if (viewEditor !== active) revealCode(viewEditor, view, lines);
        }
        return links;
      });
      const ranges = distinctSources(isLed ? pointedAt : sources);
      painter.highlightSource(editor, ranges);
      if (isLed) reveal(editor, ranges);
    }
  }

  return vscode.Disposable.from(
    painter,
    views.onDidChange(() => {
      paintBands();
      follow();
    }),
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      viewsOf(textEditor).forEach((view) => (view.requestedLine = undefined));
      follow();
    }),
  );
}

/** Goes from the cursor in a view to the expression that its line came from, in the source's own editor. */
export async function goToSource(views: Views): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const view = editor && views.find(editor.document.uri);
  if (!view) return;
  const [range] = distinctSources(linksAtViewLine(view.links, editor.selection.active.line));
  const viewColumn = editorsOf(view.source)[0]?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.window.showTextDocument(view.source, { viewColumn, ...(range && { selection: range }) });
}

function linksAtCursor(view: View): Link[] {
  if (view.requestedLine !== undefined) return linksFromLine(view.links, view.requestedLine);
  const editors = editorsOf(view.source);
  const editor = editors.find((one) => one === vscode.window.activeTextEditor) ?? editors[0];
  return editor ? linksAtSelection(view.links, editor.selection) : [];
}

/** This view's links to the one expression that the given links, perhaps of another view, share. */
function linksLike(view: View, [model]: Link[]): Link[] {
  return model ? view.links.filter((link) => sourceRange(link).isEqual(sourceRange(model))) : [];
}

function sourceRange({ source: { start, end } }: Link): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** Highlights are translucent, so overlapping ones would add up. */
function distinctSources(links: Link[]): vscode.Range[] {
  const ranges: vscode.Range[] = [];
  for (const range of links.map(sourceRange).sort((a, b) => a.start.compareTo(b.start))) {
    const last = ranges.at(-1);
    if (last?.intersection(range)) ranges[ranges.length - 1] = last.union(range);
    else ranges.push(range);
  }
  return ranges;
}

function revealCode(editor: vscode.TextEditor, view: View, lines: vscode.Range[]): void {
  const [first] = lines;
  if (view.requestedLine === undefined) reveal(editor, lines);
  else if (first) editor.revealRange(first, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Scrolls only if none of the ranges is in sight. */
function reveal(editor: vscode.TextEditor, ranges: vscode.Range[]): void {
  const [first] = ranges;
  if (!first || ranges.some((range) => editor.visibleRanges.some((visible) => visible.intersection(range)))) return;
  editor.revealRange(first, vscode.TextEditorRevealType.InCenter);
}
