// What the scripts of the panels share. They run in a browser, apart from the extension.

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

export const extension = acquireVsCodeApi();

/** Texts among the children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
