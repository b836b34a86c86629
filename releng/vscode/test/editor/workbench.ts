import {
  expect,
  type Browser,
  type BrowserContextOptions,
  type FrameLocator,
  type Locator,
  type Page,
} from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { LINK_COLOUR } from '../../src/views/colours.ts';
import { startCodeServer, type CodeServer } from './codeServer.ts';

interface Setup {
  files: (workspace: string) => Record<string, string>;
  settings: object;
  window: BrowserContextOptions;
}

/** A VS Code window, worked by keyboard and mouse. */
export class Workbench {
  readonly page: Page;
  readonly #server: CodeServer;

  private constructor(page: Page, server: CodeServer) {
    this.page = page;
    this.#server = server;
  }

  static async start(browser: Browser, { files, settings, window }: Setup): Promise<Workbench> {
    const context = await browser.newContext(window);
    const server = await startCodeServer(settings);
    try {
      const workbench = new Workbench(await context.newPage(), server);
      for (const [name, text] of Object.entries(files(server.workspace))) {
        mkdirSync(path.dirname(workbench.file(name)), { recursive: true });
        writeFileSync(workbench.file(name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
      }
      await context.request.post(`${server.url}login`, { form: { password: server.password }, maxRedirects: 0 });
      await workbench.page.goto(`${server.url}?folder=${encodeURIComponent(server.workspace)}`);
      return workbench;
    } catch (failure) {
      await server.stop();
      throw failure;
    }
  }

  async stop(): Promise<void> {
    await this.page.context().close();
    await this.#server.stop();
  }

  file(name: string): string {
    return path.join(this.#server.workspace, name);
  }

  /** The visible editor of a file or a view. Only the lines in sight are in the page. */
  editor(name: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri*="/${encodeURIComponent(name)}"]`);
  }

  tab(name: string): Locator {
    return this.page.locator(`.tab[data-resource-name="${name}"]`);
  }

  /** The contents of the one panel in sight. */
  get panel(): FrameLocator {
    return this.page.locator('iframe.webview:visible').contentFrame().locator('#active-frame').contentFrame();
  }

  /** The `mgc` processes of this window that run a subcommand. */
  processes(subcommand: string): { pid: number }[] {
    const home = path.dirname(this.#server.workspace);
    return execFileSync('ps', ['-eww', '-o', 'pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(home) && line.endsWith(` ${subcommand}`))
      .map((line) => ({ pid: parseInt(line) }));
  }

  get statusBar(): Locator {
    return this.page.locator('.part.statusbar');
  }

  notification(text: string): Locator {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  async open(name: string): Promise<void> {
    await this.page.getByRole('treeitem', { name }).dblclick();
    await expect(this.editor(name)).toHaveClass(/focused/);
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.pick(title, '>');
  }

  /** Chooses from the list that is open, or about to be. */
  async pick(label: string, prefix = ''): Promise<void> {
    const list = this.page.locator('.quick-input-widget');
    await list.getByRole('textbox').fill(prefix + label);
    await list.getByText(label, { exact: true }).first().click();
  }

  /** Puts the cursor at a line and column of the source, both from 1. */
  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press('Control+1');
    await this.page.keyboard.press('Control+g');
    await this.page.locator('.quick-input-widget').getByRole('textbox').fill(`:${line}:${column}`);
    await this.page.keyboard.press('Enter');
    await expect(this.statusBar).toContainText(`Ln ${line}, Col ${column}`);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The text under each highlight that links the two sides, from the top. */
  highlighted(name: string): Promise<string[]> {
    return this.editor(name).evaluate((editor, linkColour) => {
      const characters: { text: string; box: DOMRect }[] = [];
      for (const span of editor.querySelectorAll('.view-line span span')) {
        const node = span.firstChild;
        for (let index = 0; node && index < span.textContent.length; index++) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + 1);
          characters.push({ text: range.toString(), box: range.getBoundingClientRect() });
        }
      }
      return [...editor.querySelectorAll('.view-overlays .cdr')]
        .filter((mark) => getComputedStyle(mark).backgroundColor === linkColour)
        .map((mark) => mark.getBoundingClientRect())
        .sort((a, b) => a.top - b.top)
        .map(({ left, right, top, bottom }) =>
          characters
            .filter(({ box }) => left < box.left + box.width / 2 && box.left + box.width / 2 < right)
            .filter(({ box }) => top < box.top + box.height / 2 && box.top + box.height / 2 < bottom)
            .map(({ text }) => text)
            .join('')
            .replace(/\s+/g, ' ')
            .trim(),
        );
    }, LINK_COLOUR);
  }
}
