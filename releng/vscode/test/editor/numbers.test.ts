import { expect, test } from '@playwright/test';
import { existsSync, readFileSync } from 'node:fs';
import { Workbench } from './workbench.ts';

const FIT = `def scaled(a: tensor[layers x n x d]) = a * 2
let big = scaled(reshape(put(sin(arange(2000000) / 900), 1999999, nan), 2, 1000, 1000))
let w = [4, 1]
for step in range(600) {
  let loss = sum(w ** 2)
  let w = w - 0.005 * grad(loss, w)
}
print "done", sqrt(-w)
`;

const CURVE = `let w = [4, 1]
for step in range(300) {
  let loss = sum(w ** 2)
  let w = w - 0.01 * grad(loss, w)
  plot "<b>Loss</b> & more", loss
}
let a = normal(1, 700, 700)
print sum(a @ a @ a)
save "w.npy", w
`;

const CHECKS = `test "adds up" {
  let v = [1, 2]
  assert sum(v) == 3
}
test "is wrong" {
  assert sum([1]) == 2, "not two"
}
`;

const ENDLESS = `let level = [0]
while true {
  let level = level + 1 + 0 * max(sort(normal(level[0], 200000)))
  plot "Level", level
}
`;

let code: Workbench;
const shot = (name: string) => code.page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const variable = (name: string) =>
  code.page.locator('.debug-variables .monaco-list-row', { hasText: new RegExp(`^${name} =`) });
const stack = () => code.page.locator('.debug-call-stack');
const toolbar = () => code.page.locator('.debug-toolbar');

async function svg(): Promise<string> {
  const source = await code.panel.locator('figure img').getAttribute('src');
  return Buffer.from(source?.split(',')[1] ?? '', 'base64').toString();
}

async function open(name: string): Promise<void> {
  await code.command('View: Close All Editors');
  await code.press('Control+Shift+e');
  await code.open(name);
}

async function saveAs(name: string): Promise<void> {
  const field = code.page.locator('.quick-input-widget').getByRole('textbox');
  await expect(field).toHaveValue(/my models/);
  await field.fill(code.file(name));
  await code.press('Enter');
  await expect.poll(() => existsSync(code.file(name))).toBe(true);
}

test.describe.configure({ mode: 'serial' });

test.beforeAll(async ({ browser }) => {
  code = await Workbench.start(browser, {
    files: () => ({ 'fit.mg': FIT, 'curve.mg': CURVE, 'checks.mg': CHECKS, 'endless.mg': ENDLESS }),
    settings: {
      'security.workspace.trust.enabled': false,
      'editor.minimap.enabled': false,
      'workbench.colorTheme': 'Dark Modern',
    },
    window: { viewport: { width: 1400, height: 850 }, permissions: ['clipboard-read', 'clipboard-write'] },
  });
  await code.open('fit.mg');
  await expect(code.editor('fit.mg')).toContainText('2x1000x1000');
});

test.afterAll(() => code.stop());

test('F5 stops at a conditional breakpoint, where the console takes a gradient and a step goes back', async () => {
  await code.goTo(6, 1);
  await code.command('Debug: Add Conditional Breakpoint...');
  await code.page.locator('.breakpoint-widget .monaco-editor').click();
  await code.page.keyboard.insertText('step == 500');
  await code.press('Enter', 'F5');
  await expect(stack()).toContainText('fit, step = 500');
  await expect(variable('big')).toContainText('1 NaN');

  await code.command('Debug Console: Focus on Debug Console View');
  await code.page.keyboard.insertText('grad(loss, w) / w');
  await code.press('Enter');
  await expect(code.page.locator('.repl')).toContainText('2: [2, 2]');
  await toolbar().getByLabel('Step Back').click();
  await expect(code.page.locator('.debug-call-stack .line-number')).toHaveText('5:3');
  await shot('debugger');
});

test('the viewer shows a slice, its NaN and its histogram, and copies and saves', async () => {
  await variable('big').click({ button: 'right' });
  await code.page.getByRole('menuitem', { name: 'View Tensor' }).hover();
  await code.press('Enter');
  await expect(code.panel.locator('.summary')).toHaveText(/^2x1000x1000: -2 to 2, .* 1 NaN$/);
  await expect(code.panel.locator('.bars div')).toHaveCount(48);
  await code.panel.getByRole('slider').fill('1');
  await code.panel.locator('.grid').evaluate((grid) => grid.scrollTo(1e9, 1e9));
  await expect(code.panel.locator('td.not-finite')).toHaveText('nan');
  expect(await code.panel.locator('td').count()).toBeLessThan(400);
  await shot('tensor');

  await code.panel.getByRole('button', { name: 'Save as .npy' }).click();
  await saveAs('big.npy');
  await expect.poll(() => readFileSync(code.file('big.npy')).length).toBe(16_000_128);

  await code.command('View: Close All Editors');
  await code.command('Mountain Goat: View Tensor');
  await code.page.locator('.quick-input-widget').getByRole('textbox').fill('eye(2) / 3');
  await code.press('Enter');
  await expect(code.panel.locator('td').first()).toHaveText('0.3333');
  await code.panel.getByRole('button', { name: 'Copy' }).click();
  await expect
    .poll(() => code.page.evaluate(() => navigator.clipboard.readText()))
    .toBe('0.3333333333333333\t0\n0\t0.3333333333333333\n');
});

test('the first NaN stops the run with its operand in view, and a killed debugger leaves nothing', async () => {
  await code.command('Remove All Breakpoints');
  await toolbar().getByLabel('Continue').click();
  await expect(code.page.getByText('Paused on exception').first()).toBeVisible();
  await expect(code.page.locator('.repl')).toContainText(/sqrt\(.*\) is nan at \[0]/);
  await expect(variable('operand 1')).toContainText('2: [-0.0');
  await shot('nan');

  const [adapter] = code.processes('dap');
  if (!adapter) throw new Error('mgc dap is not running');
  process.kill(adapter.pid, 'SIGKILL');
  await expect(toolbar()).toBeHidden();
});

test('a run shows its curve as it grows, in both themes', async () => {
  await open('endless.mg');
  await code.press('Control+F5');
  await expect.poll(svg).toContain('<polyline');
  const early = await svg();
  await expect.poll(svg).not.toBe(early);
  expect(early).toContain('fill="#1f1f1f"');
  await code.command('Terminal: Kill All Terminals');

  await code.command('Preferences: Toggle between Light/Dark Themes');
  await expect.poll(svg).toContain('fill="#ffffff"');
  expect(code.processes('endless.mg')).toEqual([]);
});

test('live values follow an edit and save nothing, and their plot has a log scale and is exported', async () => {
  await open('curve.mg');
  await code.command('Mountain Goat: Toggle Live Values');
  await expect(code.editor('curve.mg')).toContainText(/▸\s\[4,\s1].*▸\s[\d.e-]+\s+█.*▁/);
  await code.goTo(1, 10);
  await code.page.keyboard.type('7');
  await expect(code.editor('curve.mg')).toContainText(/▸\s\[74,\s1].*▸\s-[\d.]+\sto/);
  expect(existsSync(code.file('w.npy'))).toBe(false);

  await expect.poll(svg).toContain('>5000<');
  await code.panel.getByLabel('Log scale').check();
  await expect.poll(svg).toContain('>0.1<');
  await expect(code.panel.locator('b')).toHaveCount(0);
  await shot('live');
  await code.panel.getByRole('button', { name: 'Export' }).click();
  await saveAs('loss.svg');
  await expect.poll(() => readFileSync(code.file('loss.svg'), 'utf8')).toContain('&lt;b&gt;Loss&lt;/b&gt; &amp; more');

  await code.statusBar.getByText('Live values').click();
  await expect(code.editor('curve.mg')).not.toContainText('▸');
  await expect.poll(() => code.processes('live')).toEqual([]);
});

test("a profile puts each line's share beside it", async () => {
  await code.goTo(1, 1);
  await code.command('Mountain Goat: Profile');
  const shares = () =>
    code.editor('curve.mg').evaluate((editor) =>
      [...editor.querySelectorAll('.view-line')].flatMap((line) =>
        [...line.querySelectorAll('span')].flatMap((span) => {
          const share = /[\d.]+(?=%)/.exec(getComputedStyle(span, '::before').content);
          return share ? [{ line: line.textContent, share: Number(share[0]) }] : [];
        }),
      ),
    );
  await expect.poll(async () => Math.round((await shares()).reduce((sum, { share }) => sum + share, 0) / 10)).toBe(10);
  expect((await shares()).map(({ line }) => line)).toContainEqual(expect.stringContaining('@'));
  await shot('profile');

  await code.goTo(1, 1);
  await code.page.keyboard.type(' ');
  await expect.poll(shares).toEqual([]);
  await code.press('Control+z');
});

test('tests are run and debugged from the Testing view', async () => {
  await code.command('View: Close All Editors');
  await code.command('Testing: Focus on Test Explorer View');
  await code.command('Test: Run All Tests');
  const row = (name: string) => code.page.locator('.test-explorer .monaco-list-row', { hasText: name });
  await expect(row('checks.mg')).toHaveAttribute('aria-label', /Failed/);
  if ((await row('checks.mg').getAttribute('aria-expanded')) !== 'true')
    await row('checks.mg').locator('.monaco-tl-twistie').click();
  await expect(row('adds up')).toHaveAttribute('aria-label', /Passed/);
  await expect(row('is wrong')).toHaveAttribute('aria-label', /Failed/);
  await shot('tests');

  await row('is wrong').hover();
  await row('is wrong').getByLabel('Debug Test').click();
  await expect(toolbar().getByLabel('Continue')).toBeVisible();
  await code.press('Control+Shift+d');
  await expect(code.page.getByText('Paused on exception').first()).toBeVisible();
  await expect(stack().locator('.line-number')).toHaveText('6:3');
  await toolbar().getByLabel('Stop').click();
  await expect(toolbar()).toBeHidden();
  await expect.poll(() => code.processes('dap')).toEqual([]);
});
