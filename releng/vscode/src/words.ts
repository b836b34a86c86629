/** Splits a line at blanks, except between quotes. Nothing is expanded, since no shell is involved. */
export function wordsOf(line: string): string[] {
  const word = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
  if (line.replace(word, '').trim() !== '') throw new Error(`A quote is not closed in: ${line}`);
  return (line.match(word) ?? []).map((text) => text.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
