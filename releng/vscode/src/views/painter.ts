import * as vscode from 'vscode';
import { BAND_HUES, LINK_COLOUR } from './colours.ts';
import type { Lines } from './links.ts';

export function rangeOfLines({ firstLine, lastLine }: Lines): vscode.Range {
  return new vscode.Range(firstLine, 0, lastLine, 0);
}

/** The colours that tie a view to its source. */
export class Painter implements vscode.Disposable {
  readonly #bands = BAND_HUES.map((hue) =>
    vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: `hsla(${hue}, 70%, 55%, 0.07)`,
      borderColor: `hsla(${hue}, 70%, 55%, 0.8)`,
      borderStyle: 'solid',
      borderWidth: '0 0 0 2px',
    }),
  );
  readonly #linkedSource = highlight({ borderRadius: '3px' });
  readonly #linkedLines = highlight({ isWholeLine: true });

  /** Lines from one line of the source get one colour, in whichever editor. */
  paintBands(editor: vscode.TextEditor, bands: readonly (Lines & { sourceLine: number })[]): void {
    this.#bands.forEach((colour, index) => {
      const own = bands.filter(({ sourceLine }) => sourceLine % BAND_HUES.length === index);
      editor.setDecorations(colour, own.map(rangeOfLines));
    });
  }

  highlightSource(editor: vscode.TextEditor, ranges: vscode.Range[]): void {
    editor.setDecorations(this.#linkedSource, ranges);
  }

  highlightLines(editor: vscode.TextEditor, ranges: vscode.Range[]): void {
    editor.setDecorations(this.#linkedLines, ranges);
  }

  dispose(): void {
    vscode.Disposable.from(...this.#bands, this.#linkedSource, this.#linkedLines).dispose();
  }
}

function highlight(style: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: LINK_COLOUR,
    overviewRulerColor: 'orange',
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    ...style,
  });
}
