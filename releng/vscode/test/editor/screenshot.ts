import { readFileSync } from 'node:fs';
import { type Browser, expect, test } from '@playwright/test';
import { Workbench } from './workbench.ts';

const PROGRAM = `# Scales each row to unit length.
def unit(a: tensor[n x d]) {
  let squares = row_sum(a * a)
  return a * (1 / sqrt(squares + 1e-9))
}

let x = unit(normal(1, 200, 3))
let y = x @ [[2], [-1], [0.5]]
let w = zeros(3, 1)
for step in range(100) {
  let miss = x @ w - y
  let loss = mean(miss ** 2)
  let w = w - 0.5 * grad(loss, w)
}
print "weights", w
`;

function start(browser: Browser, files: Record<string, string>, height: number): Promise<Workbench> {
  return Workbench.start(browser, {
    files: () => files,
    settings: {
      'security.workspace.trust.enabled': false,
      'workbench.colorTheme': 'Dark Modern',
      'workbench.activityBar.location': 'hidden',
      'breadcrumbs.enabled': false,
      'editor.minimap.enabled': false,
      'editor.fontFamily': 'DejaVu Sans Mono',
      'editor.cursorBlinking': 'solid',
      'editor.lightbulb.enabled': 'off',
    },
    window: { viewport: { width: 1300, height } },
  });
}

test("the README's picture", async ({ browser }) => {
  const program = /```mg\n(.*?)```/s.exec(readFileSync('../../README.md', 'utf8'))?.[1] ?? '';
  const code = await start(browser, { 'model.mg': program }, 420);
  try {
    await code.open('model.mg');
    await expect(code.editor('model.mg')).toContainText('200x1');
    await code.press('Control+b');
    await code.command('Mountain Goat: Toggle Live Values');
    await expect(code.panel.locator('figure img')).toBeVisible();
    await code.page.mouse.move(650, 200);
    await code.page.mouse.down();
    await code.page.mouse.move(920, 200, { steps: 4 });
    await code.page.mouse.up();
    await code.page.mouse.move(0, 0);
    await expect(code.editor('model.mg')).toContainText('█');
    await expect
      .poll(() => code.panel.locator('figure img').evaluate((image: HTMLImageElement) => image.naturalWidth))
      .toBeLessThan(400);
    await code.page.locator('.part.editor').screenshot({ path: '../../docs/images/live-values.png' });
  } finally {
    await code.stop();
  }
});

test('the picture for the manual', async ({ browser }) => {
  const code = await start(browser, { 'fit.mg': PROGRAM }, 470);
  try {
    await code.open('fit.mg');
    await expect(code.editor('fit.mg')).toContainText('200x1');
    await code.page.mouse.move(0, 0);
    await code.press('Control+b', 'Control+k', 'v');
    await expect(code.editor('fit.ptx')).toBeVisible();
    await code.goTo(4, 20);
    await expect.poll(() => code.highlighted('fit.ptx')).toContainEqual(expect.stringContaining('sqrt'));
    await code.page.locator('.part.editor').screenshot({ path: '../../docs/images/vscode.png' });
  } finally {
    await code.stop();
  }
});
