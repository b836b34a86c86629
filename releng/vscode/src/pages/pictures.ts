import type { FromPictures, Picture, ToPictures } from '../panels/messages.ts';
import { element, extension } from './page.ts';

const NARROWEST_COLUMN = 420;
const logarithmic = new Set<number>();
const figures = new Map<number, HTMLElement>();
const notice = element('p', { className: 'notice' });
const gallery = element('main', { className: 'gallery' });

function post(message: FromPictures): void {
  extension.postMessage(message);
}

function sendLook(): void {
  const room = document.documentElement.clientWidth - 16;
  const columns = Math.max(1, Math.min(figures.size, Math.floor(room / NARROWEST_COLUMN)));
  const width = Math.floor(room / columns);
  const height = Math.min(Math.round(width * 0.62), window.innerHeight - 44);
  const dark = !document.body.dataset.vscodeThemeKind?.includes('light');
  post({ kind: 'look', look: { width, height, dark, logarithmic: [...logarithmic] } });
}

function figureOf({ number, title, hasAxes }: Picture): HTMLElement {
  const scale = element('input', { type: 'checkbox', checked: logarithmic.has(number) });
  scale.onchange = () => {
    if (!logarithmic.delete(number)) logarithmic.add(number);
    sendLook();
  };
  const tools = element(
    'figcaption',
    {},
    element('label', { hidden: !hasAxes }, scale, 'Log scale'),
    element('button', { onclick: () => post({ kind: 'export', number, title }) }, 'Export…'),
  );
  return element('figure', {}, element('img', { alt: title }), tools);
}

/** A figure that is there already only gets its new image, so that a click on its tools is not lost. */
function show(pictures: Picture[]): void {
  const before = figures.size;
  for (const [number, figure] of figures) {
    if (!pictures.some((picture) => picture.number === number && picture.title === figure.querySelector('img')?.alt)) {
      figure.remove();
      figures.delete(number);
    }
  }
  for (const picture of pictures) {
    const figure = figures.get(picture.number) ?? gallery.appendChild(figureOf(picture));
    figure.style.order = String(picture.number);
    figure.querySelector('img')?.setAttribute('src', `data:image/svg+xml;base64,${picture.image}`);
    figures.set(picture.number, figure);
  }
  notice.textContent = pictures.length > 0 ? '' : 'What a program draws with plot, scatter and image appears here.';
  if (figures.size !== before) sendLook();
}

document.body.append(notice, gallery);
window.addEventListener('message', ({ data }: MessageEvent<ToPictures>) => {
  if (data.kind === 'pictures') show(data.pictures);
  else notice.textContent = data.text;
});
window.addEventListener('resize', sendLook);
new MutationObserver(sendLook).observe(document.body, { attributeFilter: ['data-vscode-theme-kind'] });
sendLook();
