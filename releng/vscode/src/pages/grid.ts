import type { Cells, Window } from '../panels/messages.ts';
import { element } from './page.ts';

/** As pages.css has them. */
const CELL = { width: 84, height: 22 };

/** Browsers refuse much larger elements, so a pixel of scrolling may be many rows. */
const LONGEST = 4_000_000;

type Place = Omit<Window, 'slice'>;

/** A scrolling table that holds only the cells in sight. */
export class Grid {
  readonly #table = element('table');
  readonly #extent = element('div', { className: 'extent' });
  readonly root = element(
    'section',
    { className: 'grid', tabIndex: 0 },
    element('div', { className: 'pinned' }, this.#table),
    this.#extent,
  );
  #rows = 0;
  #columns = 0;

  constructor(onMove: () => void) {
    this.root.onscroll = onMove;
    new ResizeObserver(onMove).observe(this.root);
  }

  resize(rows: number, columns: number): void {
    this.#rows = rows;
    this.#columns = columns;
    this.#extent.style.height = `${Math.min(LONGEST, (rows + 1) * CELL.height)}px`;
    this.#extent.style.width = `${Math.min(LONGEST, (columns + 1) * CELL.width)}px`;
  }

  inSight(): Place {
    const { scrollTop, scrollHeight, clientHeight, scrollLeft, scrollWidth, clientWidth } = this.root;
    const rows = Math.max(1, Math.floor(clientHeight / CELL.height) - 1);
    const columns = Math.max(1, Math.floor(clientWidth / CELL.width) - 1);
    const first = (scrolled: number, range: number, hidden: number) =>
      Math.round((scrolled / Math.max(1, range)) * Math.max(0, hidden));
    return {
      row: first(scrollTop, scrollHeight - clientHeight, this.#rows - rows),
      column: first(scrollLeft, scrollWidth - clientWidth, this.#columns - columns),
      rows,
      columns,
    };
  }

  /** Each from 0 to 1. */
  centreOn(across: number, down: number): void {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.root;
    this.root.scrollTo(across * scrollWidth - clientWidth / 2, down * scrollHeight - clientHeight / 2);
  }

  show({ row, column }: Place, { texts, colours }: Cells, corner: string): void {
    const heads = (texts[0] ?? []).map((_, index) => element('th', {}, String(column + index)));
    const lines = texts.map((line, down) =>
      element(
        'tr',
        {},
        element('th', {}, String(row + down)),
        ...line.map((text, across) => cell(text, colours[down]?.[across])),
      ),
    );
    this.#table.replaceChildren(element('tr', {}, element('th', {}, corner), ...heads), ...lines);
  }
}

function cell(text: string, colour = ''): HTMLElement {
  const isFinite = !/^(nan|-?inf)$/.test(text);
  const made = element('td', { className: isFinite ? '' : 'not-finite', title: text }, text);
  made.style.backgroundColor = isFinite ? `${colour}55` : colour;
  return made;
}
