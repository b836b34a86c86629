import type { FromTensor, Overview, ToTensor } from '../panels/messages.ts';
import { Grid } from './grid.ts';
import { element, extension } from './page.ts';

let overview: Overview | undefined;
let slice: number[] = [];

const heading = element('h1');
const summary = element('span', { className: 'summary' });
const notice = element('p', { className: 'notice' });
const sliders = element('section', { className: 'sliders' });
const heatMap = element('img', { alt: 'Heat map' });
const sight = element('div', { className: 'sight' });
const bars = element('div', { className: 'bars', role: 'img', ariaLabel: 'Histogram' });
const key = element('img', { alt: '' });
const ends = element('div', { className: 'ends' });
const grid = new Grid(() => askFor('cells'));

// One question of each kind is under way at a time. What is wanted meanwhile is asked for when its answer comes.
const underWay = new Set<string>();
const wantedAgain = new Set<string>();

function post(message: FromTensor): void {
  extension.postMessage(message);
}

function askFor(kind: 'overview' | 'cells'): void {
  if (underWay.has(kind)) return void wantedAgain.add(kind);
  if (kind === 'cells' && !overview) return;
  underWay.add(kind);
  post(kind === 'overview' ? { kind, slice } : { kind, window: { slice, ...grid.inSight() } });
}

function axisName({ axes }: Overview, axis: number): string {
  const name = axes.at(axis) ?? '';
  return name === '' ? `axis ${axis < 0 ? axes.length + axis : axis}` : name;
}

function slider(shown: Overview, size: number, axis: number): HTMLElement {
  const position = element('output', {}, `${slice[axis]} of ${size}`);
  const input = element('input', { type: 'range', min: '0', max: String(size - 1), value: String(slice[axis]) });
  input.oninput = () => {
    slice[axis] = input.valueAsNumber;
    position.textContent = `${input.value} of ${size}`;
    askFor('overview');
  };
  return element('label', {}, element('span', {}, axisName(shown, axis)), input, position);
}

function showOverview(expression: string, next: Overview): void {
  if (String([next.shape, next.axes]) !== String([overview?.shape, overview?.axes])) {
    const leading = next.shape.slice(0, -2);
    slice = leading.map((size, axis) => Math.min(slice[axis] ?? 0, size - 1));
    sliders.replaceChildren(...leading.map((size, axis) => slider(next, size, axis)));
  }
  overview = next;
  heading.textContent = expression;
  summary.textContent = next.summary;
  heatMap.src = `data:image/png;base64,${next.heatMap}`;
  heatMap.style.aspectRatio = String(Math.min(3, Math.max(1 / 3, next.columns / next.rows)));
  heatMap.style.minWidth = `${Math.min(next.columns, 130)}px`;
  key.src = `data:image/png;base64,${next.key}`;
  ends.replaceChildren(element('span', {}, next.low), element('span', {}, next.high));
  const tallest = Math.max(1, ...next.histogram);
  bars.replaceChildren(
    ...next.histogram.map((count) => {
      const bar = element('div', { title: String(count) });
      bar.style.height = count > 0 ? `max(2px, ${(100 * count) / tallest}%)` : '0';
      return bar;
    }),
  );
  grid.resize(next.rows, next.columns);
  askFor('cells');
}

function markSight({ rows, columns }: Overview): void {
  const place = grid.inSight();
  const share = (part: number, whole: number) => `${Math.min(100, (100 * part) / whole)}%`;
  sight.hidden = place.rows >= rows && place.columns >= columns;
  Object.assign(sight.style, {
    top: share(place.row, rows),
    left: share(place.column, columns),
    height: share(place.rows, rows),
    width: share(place.columns, columns),
  });
}

window.addEventListener('message', ({ data }: MessageEvent<ToTensor>) => {
  if (data.kind === 'stopped') {
    askFor('overview');
    return;
  }
  notice.textContent = data.kind === 'problem' ? data.text : '';
  document.body.classList.toggle('stale', data.kind === 'problem');
  if (data.kind === 'problem') {
    underWay.clear();
    wantedAgain.clear();
    return;
  }
  underWay.delete(data.kind);
  if (data.kind === 'overview') {
    showOverview(data.expression, data.overview);
  } else if (overview) {
    const named = overview.axes.slice(-2);
    grid.show(data.window, data.cells, named.some(Boolean) ? named.map((name) => name || '·').join(' \\ ') : '');
    markSight(overview);
  }
  if (wantedAgain.delete(data.kind)) askFor(data.kind);
});

heatMap.onclick = ({ offsetX, offsetY }) => grid.centreOn(offsetX / heatMap.width, offsetY / heatMap.height);
const copy = () =>
  post({
    kind: 'copy',
    window: { slice, row: 0, column: 0, rows: overview?.rows ?? 0, columns: overview?.columns ?? 0 },
  });
document.body.classList.add('tensor');
document.body.append(
  element(
    'header',
    {},
    heading,
    summary,
    element('button', { onclick: copy, title: 'Copy the whole grid, with all its digits' }, 'Copy'),
    element('button', { onclick: () => post({ kind: 'save' }) }, 'Save as .npy…'),
  ),
  notice,
  sliders,
  element(
    'section',
    { className: 'overview' },
    element('div', { className: 'heat-map' }, heatMap, sight),
    element('div', { className: 'histogram' }, bars, key, ends),
  ),
  grid.root,
);
askFor('overview');
