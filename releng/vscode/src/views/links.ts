import type { Position, Range } from 'vscode-languageclient';

/** Lines of a view, from 0 and inclusive. */
export interface Lines {
  readonly firstLine: number;
  readonly lastLine: number;
}

/** Lines of a view and the source that they came from. Links nest and overlap, on both sides. */
export interface Link extends Lines {
  readonly source: Range;
}

/** Lines of a view that came from one line of the source. */
export interface Band extends Lines {
  readonly sourceLine: number;
}

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

function holds(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

function bySourceSize({ source: a }: Link, { source: b }: Link): number {
  const lines = a.end.line - a.start.line - (b.end.line - b.start.line);
  return lines || a.end.character - a.start.character - (b.end.character - b.start.character);
}

function byViewSize(a: Link, b: Link): number {
  return a.lastLine - a.firstLine - (b.lastLine - b.firstLine) || bySourceSize(a, b);
}

/** Every link with the source of the least candidate: unrolling and scheduling scatter an expression's code. */
function sharingSourceWithLeast(links: readonly Link[], candidates: Link[], order: typeof byViewSize): Link[] {
  const [least] = candidates.sort(order);
  return least ? links.filter(({ source }) => holds(source, least.source) && holds(least.source, source)) : [];
}

function beginningOn(links: readonly Link[], line: number): Link[] {
  return links.filter(({ source }) => source.start.line === line);
}

/** What a selection covers, or else the smallest expression around it, or else whatever begins on its line. */
export function linksAtSelection(links: readonly Link[], selection: Range): Link[] {
  const covered = links.filter(({ source }) => holds(selection, source));
  if (covered.length > 0) return covered;
  const around = links.filter(({ source }) => holds(source, selection));
  return around.length > 0
    ? sharingSourceWithLeast(links, around, bySourceSize)
    : beginningOn(links, selection.start.line);
}

/** The first code from this line on, since the line that opens a def may have none of its own. */
export function linksFromLine(links: readonly Link[], line: number): Link[] {
  const starts = links.map(({ source }) => source.start.line).filter((start) => start >= line);
  return beginningOn(
    links,
    starts.reduce((a, b) => Math.min(a, b), Infinity),
  );
}

export function linksAtViewLine(links: readonly Link[], line: number): Link[] {
  const around = links.filter(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
  return sharingSourceWithLeast(links, around, byViewSize);
}

/** A whole kernel links to its outermost operation too, and counts only if none of these links lies inside it. */
export function ownLines(links: readonly Link[]): Lines[] {
  const inOrder = links.toSorted((a, b) => a.firstLine - b.firstLine || b.lastLine - a.lastLine);
  return joined(inOrder.filter(({ lastLine }, index) => (inOrder[index + 1]?.lastLine ?? Infinity) > lastLine));
}

/** Gives each linked line of the view to the source line of its narrowest link, and joins neighbours. */
export function bandsOf(links: readonly Link[]): Band[] {
  const owners = new Int32Array(links.reduce((count, { lastLine }) => Math.max(count, lastLine + 1), 0)).fill(-1);
  for (const { source, firstLine, lastLine } of links.toSorted(byViewSize).reverse()) {
    owners.fill(source.start.line, firstLine, lastLine + 1);
  }
  const bands: Band[] = [];
  let firstLine = 0;
  owners.forEach((sourceLine, lastLine) => {
    if (owners[lastLine + 1] === sourceLine) return;
    if (sourceLine >= 0) bands.push({ sourceLine, firstLine, lastLine });
    firstLine = lastLine + 1;
  });
  return bands;
}

/** The same lines in order, as few stretches that do not overlap. */
export function joined(stretches: readonly Lines[]): Lines[] {
  const result: { firstLine: number; lastLine: number }[] = [];
  for (const { firstLine, lastLine } of stretches.toSorted((a, b) => a.firstLine - b.firstLine)) {
    const last = result.at(-1);
    if (last && firstLine <= last.lastLine + 1) last.lastLine = Math.max(last.lastLine, lastLine);
    else result.push({ firstLine, lastLine });
  }
  return result;
}
