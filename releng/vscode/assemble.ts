// Lays out the extension in the folder that the argument names, all but its compiler.
import { Resvg } from '@resvg/resvg-js';
import { build } from 'esbuild';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from './package.json' with { type: 'json' };

const folder = process.argv[2];
if (!folder) throw new Error('usage: node assemble.ts FOLDER');

const { metafile } = await build({
  entryPoints: ['src/extension.ts'],
  outfile: path.join(folder, manifest.main),
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  metafile: true,
});

await build({
  entryPoints: ['src/pages/pictures.ts', 'src/pages/tensor.ts', 'src/pages/pages.css'],
  outdir: path.join(folder, 'pages'),
  bundle: true,
  minify: true,
});

for (const part of ['README.md', 'language', 'images/file.svg']) {
  cpSync(part, path.join(folder, part), { recursive: true });
}

const shipped = { ...manifest, dependencies: undefined, devDependencies: undefined, files: ['**'] };
writeFileSync(path.join(folder, 'package.json'), JSON.stringify(shipped, null, 2));

const icon = new Resvg(readFileSync('images/icon.svg'), { fitTo: { mode: 'width', value: 256 } });
writeFileSync(path.join(folder, manifest.icon), icon.render().asPng());

const libraries = Object.keys(metafile.inputs).flatMap(
  (input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
writeFileSync(path.join(folder, 'THIRD-PARTY.txt'), [...new Set(libraries)].map(licenceOf).join('\n\n'));

function licenceOf(library: string): string {
  const file = readdirSync(library).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${library} is bundled, but has no licence`);
  return `${path.basename(library)}\n\n${readFileSync(path.join(library, file), 'utf8')}`;
}
