// One window serves all the tests, in order, since starting one takes longer than they do.
import { expect, test } from '@playwright/test';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Workbench } from './workbench.ts';

const SOURCE = 'größe $one.mg';
const PTX = 'größe $one.ptx';

const PROGRAM = `import "lib.mg"
def scale(v: tensor[n]) = sqrt(v) * 3
def shift(v: tensor[n]) = shrink(v) - 1
let a = [[1, 2, 3], [4, 5, 6]]
let total = 0
for i in range(2) {
  let total = total + sum(a)
}
save "total.csv", total
print "total", total
`;

// Numbers as PTX spells them.
const [THREE, FIVE] = ['0d40080000', '0d40140000'];

let code: Workbench;
const source = () => code.editor(SOURCE);
const ptx = () => code.editor(PTX);
const topLevelLens = (title: string) => source().locator('.codelens-decoration', { hasText: 'Run' }).getByText(title);
const highlighted = (name: string, limit = {}) =>
  expect.poll(async () => (await code.highlighted(name)).join('\n'), limit);
const terminal = () => code.page.locator('.terminal-wrapper.active .xterm-rows');

/** VS Code drops a click on a lens, or a request for fixes, if it is renewing them at that moment. */
function repeating(gesture: (briefly: { timeout: number }) => Promise<void>): Promise<void> {
  return expect(() => gesture({ timeout: 5000 })).toPass({ timeout: 120_000 });
}

test.describe.configure({ mode: 'serial' });

test.beforeAll(async ({ browser }) => {
  code = await Workbench.start(browser, {
    files: (workspace) => ({
      [SOURCE]: PROGRAM,
      'lib.mg': 'def shrink(v) = v / 2.5\n',
      '.vscode/settings.json': JSON.stringify({ 'mg.compilerPath': path.join(workspace, 'own-mgc') }),
      'own-mgc': `#!/bin/sh\necho "$@" >>"$0.log"\nexec '${path.resolve('../../target/dist/mgc/bin/mgc')}' "$@"\n`,
    }),
    settings: { 'terminal.integrated.gpuAcceleration': 'off', 'editor.minimap.enabled': false },
    window: { viewport: { width: 1500, height: 900 } },
  });
  await code.open(SOURCE);
});

test.afterAll(() => code.stop());

test('shapes show in an untrusted workspace, and dimensions and carried names stand out', async () => {
  await expect(code.statusBar).toContainText('Restricted Mode');
  await expect(source()).toContainText(/let\sa.*2x3.*=\s\[\[1/);
  await expect(source().getByText('n', { exact: true }).first()).toHaveCSS('font-style', 'italic');
  const carried = source().locator('.view-line', { hasText: 'sum(a)' }).getByText('total', { exact: true });
  await expect(carried.first()).toHaveCSS('font-weight', '700');
});

test('a shape error shows as it is typed, and a fix repairs it', async () => {
  await code.goTo(11, 1);
  await code.page.keyboard.type('print a @ a ');
  await code.press('Backspace', 'Escape');
  await expect(source().locator('.squiggly-error')).not.toHaveCount(0);
  await code.press('Control+Shift+M');
  await expect(code.page.locator('.markers-panel')).toContainText(/2x3.*2x3/);
  await code.press('Control+j');

  const fix = code.page.locator('.action-widget .monaco-list-row', { hasText: 'Transpose the right' });
  await code.goTo(11, 9);
  await repeating(async (briefly) => {
    await code.press('Escape', 'Control+.');
    await expect(fix).toBeVisible(briefly);
  });
  while (!(await fix.getAttribute('class'))?.includes('focused')) await code.press('ArrowDown');
  await code.press('Enter');
  await expect(source()).toContainText('transpose(a)');
  await expect(source().locator('.squiggly-error')).toHaveCount(0);
});

test('the PTX opens beside the source, highlighted, and follows edits', async () => {
  await code.goTo(2, 35);
  await code.command('Mountain Goat: Show PTX');
  await expect(ptx()).toContainText(THREE);
  await expect(source()).toBeVisible();
  const colourOf = (text: string) =>
    ptx()
      .getByText(text)
      .first()
      .evaluate((token) => getComputedStyle(token).color);
  await expect.poll(async () => new Set(await Promise.all(['sqrt', '%fd', THREE].map(colourOf))).size).toBe(3);

  await code.goTo(2, 37);
  await code.press('Delete', '5');
  await expect(ptx()).toContainText(FIVE);
  await expect(ptx()).not.toContainText(THREE);
});

test('an error marks the last good PTX as stale until it is mended', async () => {
  const faded = () => ptx().getByText(FIVE).first();
  await code.press('Space', '+');
  await expect(code.statusBar).toContainText('PTX is stale');
  await expect(code.tab(PTX).getByLabel(/Stale/)).toBeVisible();
  await expect(faded()).toHaveCSS('opacity', '0.45');
  await highlighted(PTX).toBe('');

  await code.command('Mountain Goat: Generate PTX');
  await expect(code.notification('No PTX was written')).toBeVisible();
  expect(existsSync(code.file(PTX))).toBe(false);

  await code.goTo(2, 40);
  await code.press('Backspace', 'Backspace');
  await expect(code.statusBar).not.toContainText('stale');
  await expect(faded()).toHaveCSS('opacity', '1');
});

test('the cursor links the source to the PTX, and the PTX to the source', async () => {
  await code.goTo(2, 28);
  await highlighted(SOURCE).toBe('sqrt(v)');
  await highlighted(PTX).toContain('sqrt.rn.f64');
  await highlighted(PTX).not.toContain(FIVE);

  await ptx().getByText(FIVE).first().click();
  await highlighted(SOURCE).toBe('sqrt(v) * 5');
});

test('a code lens reveals the code below it', async () => {
  await repeating(async (briefly) => {
    await topLevelLens('PTX').click(briefly);
    await highlighted(PTX, briefly).toContain('.entry main_kernel');
  });
});

test('code lenses come back once an error is mended, though the focus leaves at once', async () => {
  const lenses = source().locator('.codelens-decoration');
  await expect(lenses).toHaveCount(3);
  await code.goTo(2, 38);
  await code.press('+');
  await expect(lenses).toHaveCount(2);
  await code.press('Backspace', 'Control+2');
  await expect(lenses).toHaveCount(3);
  await expect(ptx()).toHaveClass(/focused/);
});

test('the PTX follows an imported file that changes on disk', async () => {
  await code.goTo(3, 28);
  await expect(ptx()).toContainText('div.rn.f64');
  await expect(ptx()).not.toContainText(THREE);
  writeFileSync(code.file('lib.mg'), 'def shrink(v) = v / 3\n');
  await expect(ptx()).toContainText(THREE);
});

test('Generate PTX writes the unsaved text, for the chosen architecture', async () => {
  await code.statusBar.getByText('sm_80').click();
  await code.pick('sm_90');
  await expect(code.statusBar).toContainText('sm_90');
  await ptx().locator('.view-lines').click();
  await code.press('Control+Home');
  await expect(ptx()).toContainText(/\.target\ssm_90/);

  await code.command('Mountain Goat: Generate PTX');
  await expect(code.notification(`Wrote ${PTX} for sm_90`)).toBeVisible();
  const written = readFileSync(code.file(PTX), 'utf8');
  expect(written).toContain('.target sm_90');
  expect(written).toContain(FIVE);
});

for (const [title, suffix, instruction] of [
  ['MLIR', '.mlir', 'mg.sqrt'],
  ['Tensor IR', '.mg.ir', 'mg.sqrt'],
  ['Structured IR', '.structured.ir', 'math.sqrt'],
  ['Loop IR', '.loops.ir', 'sqrt'],
  ['GPU IR', '.gpu.ir', 'sqrt'],
  ['LLVM IR', '.ll', 'llvm.sqrt'],
  ['Optimised LLVM IR', '.opt.ll', 'llvm.sqrt'],
  ['Assembly', '.s', 'sqrt'],
] as const) {
  test(`${title} is shown and linked`, async () => {
    await code.goTo(2, 28);
    await code.command('Mountain Goat: Show Compiler Stage...');
    await code.pick(title);
    await highlighted(SOURCE.replace('.mg', suffix)).toContain(instruction);
  });
}

test('only a trusted workspace may choose the compiler or run a program, and only Run runs one', async () => {
  expect(existsSync(code.file('own-mgc.log'))).toBe(false);
  await code.command('Notifications: Clear All Notifications');
  const refusal = code.notification('only in a workspace that you trust');
  await repeating(async (briefly) => {
    await topLevelLens('Run').click(briefly);
    await expect(refusal).toBeVisible(briefly);
  });
  await refusal.getByText('Manage Workspace Trust').click();
  await code.page
    .locator('.workspace-trust-editor')
    .getByRole('button', { name: /^Trust/ })
    .first()
    .click();
  await expect(code.statusBar).not.toContainText('Restricted Mode');
  await code.page
    .locator('.monaco-modal-editor-block')
    .getByRole('button', { name: /^Close/ })
    .click();
  expect(existsSync(code.file('total.csv'))).toBe(false);

  await code.goTo(1, 1);
  await code.press('Control+F5');
  await expect(terminal()).toContainText('total 42');
  expect(Number(readFileSync(code.file('total.csv'), 'utf8'))).toBe(42);
  expect(readFileSync(code.file(SOURCE), 'utf8')).toContain('transpose(a)');
});

test('a compiler that is missing is named, and the bundled one takes over once the setting is cleared', async () => {
  expect(readFileSync(code.file('own-mgc.log'), 'utf8')).toMatch(/^run --device cpu /m);
  writeFileSync(code.file('.vscode/settings.json'), '{ "mg.compilerPath": "/no/such/mgc" }');
  await expect(code.notification("mg.compilerPath is '/no/such/mgc'")).toBeVisible();

  writeFileSync(code.file('.vscode/settings.json'), '{}');
  await code.goTo(1, 1);
  await code.page.keyboard.type('print missing\n');
  await expect(source().locator('.squiggly-error')).not.toHaveCount(0);
});

test('a file that was never saved has views too, which close with it', async () => {
  await code.command('File: New Untitled Text File');
  await code.command('Change Language Mode');
  await code.pick('Mountain Goat');
  await code.page.keyboard.insertText('def f(v: tensor[n]) = sqrt(v)');
  await code.press('Control+k', 'v');
  await highlighted('Untitled-1.ptx').toContain('sqrt.rn.f64');

  await code.command('View: Revert and Close Editor');
  await expect(code.tab('Untitled-1.ptx')).toHaveCount(0);
});
