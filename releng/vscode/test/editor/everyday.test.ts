// Jobs that involve several files, or the window itself. One window serves them all, in order.
import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { Workbench } from './workbench.ts';

const MODEL = `import "layers.mg"
def apply(x: tensor[n x d], w: tensor[m x d]) = x @ transpose(w)
def shifted(v: tensor[n]) = sqrt(v) - 7
let w = ones(3, 2)
let wide = twice(ones(2, 3))
`;

let code: Workbench;
const terminal = () => code.page.locator('.terminal-wrapper.active .xterm-rows');
const highlighted = (name: string) => expect.poll(async () => (await code.highlighted(name)).join('\n'));
const saved = (name: string) => expect.poll(() => readFileSync(code.file(name), 'utf8'));

async function rename(name: string, newName: string): Promise<void> {
  await code.page.getByRole('treeitem', { name }).click();
  await code.press('F2');
  await code.page.locator('.explorer-folders-view input').fill(newName);
  await code.press('Enter');
}

async function openMainIn(folder: string): Promise<void> {
  await code.page.getByRole('treeitem', { name: folder, exact: true }).click();
  await code.press('ArrowRight');
  await code.page.locator(`.explorer-item[aria-label*="/${folder}/main.mg"]`).dblclick();
  await expect(code.page.locator(`.monaco-editor.focused[data-uri$="/${folder}/main.mg"]`)).toBeVisible();
}

test.describe.configure({ mode: 'serial' });

test.beforeAll(async ({ browser }) => {
  code = await Workbench.start(browser, {
    files: () => ({
      'model.mg': MODEL,
      'layers.mg': 'def twice(v) = 2 * v\n',
      'a/main.mg': 'param rate = 0.5\nparam label = "plain"\nprint label, sum(rate * ones(4))\n',
      'b/main.mg': 'print "endless"\nlet x = [0]\nwhile x[0] < 2 {\n  let x = sin(x)\n}\nprint x\n',
    }),
    settings: {
      'terminal.integrated.gpuAcceleration': 'off',
      'editor.minimap.enabled': false,
      'security.workspace.trust.enabled': false,
      'workbench.list.openMode': 'doubleClick',
    },
    window: { viewport: { width: 1500, height: 900 } },
  });
  await code.open('model.mg');
  await expect(code.editor('model.mg')).toContainText('3x2');
});

test.afterAll(() => code.stop());

test('Enter after a whole name breaks the line, and a function comes with its brackets', async () => {
  const suggestions = code.page.locator('.suggest-widget .monaco-list-row');
  await code.goTo(6, 1);
  await code.page.keyboard.insertText('print wide @ w');
  // Only suggestions that open by themselves let Enter through, and a key does not always open them.
  await expect(async () => {
    await code.press('Escape', 'Backspace', 'w');
    await expect(suggestions.first()).toBeVisible({ timeout: 5000 });
  }).toPass();
  await code.press('Enter');
  await code.page.keyboard.type('print twic');
  await code.press('Control+Space');
  await expect(suggestions.first()).toContainText('twice');
  await code.press('Enter');
  await code.page.keyboard.type('3');
  await code.press('Escape', 'Escape', 'Control+s');
  await saved('model.mg').toBe(`${MODEL}print wide @ w\nprint twice(3)`);
});

test("the cursor on an outermost operator shows that operation's own code", async () => {
  await code.goTo(3, 37);
  await code.command('Mountain Goat: Show PTX');
  await highlighted('model.ptx').toContain('0dC01C0000');
  await highlighted('model.ptx').not.toMatch(/sqrt|tid/);
  await code.page.screenshot({ path: test.info().outputPath('operator.png') });

  await code.goTo(2, 51);
  await highlighted('model.mg').toContain('@');
  await highlighted('model.ptx').toMatch(/apply_kernel|fma/);
  await code.page.screenshot({ path: test.info().outputPath('product.png') });
});

test("F12 in a view goes to the source's own editor", async () => {
  await code.goTo(3, 30);
  await code.editor('model.ptx').getByText('sqrt').first().click();
  await code.press('F12');
  await expect(code.editor('model.mg')).toHaveClass(/focused/);
  await expect(code.statusBar).toContainText('(7 selected)');
  await expect(code.tab('model.mg')).toHaveCount(1);
});

test('a view comes back with the window', async () => {
  await Promise.all([code.page.waitForEvent('load'), code.command('Developer: Reload Window')]);
  await expect(code.editor('model.ptx')).toContainText('%fd');
});

test('a view follows its renamed source, and an import its renamed file', async () => {
  await rename('model.mg', 'net.mg');
  await expect(code.editor('net.ptx')).toContainText('%fd');
  await expect(code.tab('model.ptx')).toHaveCount(0);

  await rename('layers.mg', 'parts.mg');
  await code.page.locator('.monaco-dialog-box').getByRole('button', { name: 'OK' }).click();
  await expect(code.editor('net.mg')).toContainText(/import\s"parts.mg"/);
});

test('a program runs with params and flags, beside another of the same name', async () => {
  await openMainIn('b');
  await code.press('Control+F5');
  await expect(terminal()).toContainText('endless');

  await openMainIn('a');
  await code.press('Control+F5');
  await expect(terminal()).toContainText('plain 2');

  await code.press('Control+1');
  await code.command('Mountain Goat: Run with Arguments...');
  await expect(code.page.locator('.quick-input-widget')).toContainText('Params and flags');
  await code.page.keyboard.insertText('rate=3 label="on the GPU" --device sim');
  await code.press('Enter');
  await expect(terminal()).toContainText('on the GPU 12');
  await code.page.screenshot({ path: test.info().outputPath('runs.png') });

  await code.command('Tasks: Terminate Task');
  await expect(code.page.locator('.quick-input-widget')).toContainText('Run b/main.mg');
  await code.press('Enter');
});

// The preview keeps the keyboard, so this comes last.
test("an error's code leads to its explanation", async () => {
  await code.tab('net.mg').click();
  await code.editor('net.mg').getByText('twice').last().click();
  await code.press('End');
  await code.page.keyboard.type(' + wide + w ');
  await expect(code.editor('net.mg').locator('.squiggly-error')).not.toHaveCount(0);
  await code.press('Control+Shift+M');
  await code.page.locator('.markers-panel').getByText('elementwise-shapes').first().click();
  await expect(code.page.locator('.tab', { hasText: 'elementwise-shapes' })).toBeVisible();
  await expect(code.page.locator('iframe.webview')).toHaveCount(1);
});
