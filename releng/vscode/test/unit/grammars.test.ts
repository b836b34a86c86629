import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import configuration from '../../language/configuration.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };
import { asComment, STAGES } from '../../src/views/stages.ts';

await oniguruma.loadWASM(readFileSync(new URL(import.meta.resolve('vscode-oniguruma/release/onig.wasm'))));

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar(scope) {
    const file = manifest.contributes.grammars.find(({ scopeName }) => scopeName === scope)?.path;
    return Promise.resolve(file ? textmate.parseRawGrammar(readFileSync(file, 'utf8'), file) : null);
  },
});

/** The tokens that have a scope with this prefix, apart by spaces. */
async function tokens(language: string, text: string, scope: string): Promise<string> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  let state = textmate.INITIAL;
  const found = text.split('\n').flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens
      .filter(({ scopes }) => scopes.some((name) => name.startsWith(scope)))
      .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
  });
  return found.join(' ');
}

const TYPED = 'def f(x: tensor[2x?x4], y: tensor[x x max x (n+1)x3])';
const FORMATTED = 'print f"a#{x[1:]:.3f}{{b}}{p["c d"]}e", y';
const INSTRUCTION = '\t@%p1 fma.rn.f64 \t%fd1, %tid.x, 0d3FF0000000000000;';

const CASES: [language: string, text: string, scope: string, expected: string][] = [
  ['mg', TYPED, 'keyword.operator.by', 'x x x x x'],
  ['mg', TYPED, 'entity.name.type', 'x max n'],
  ['mg', TYPED, 'constant.numeric', '2 ? 4 1 3'],
  ['mg', 'let größe2 = θ(1e-05, .5, 3.) + x2', 'constant.numeric', '1e-05 .5 3.'],
  ['mg', 'let größe2 = θ(pi) + letter', 'variable', 'größe2 letter'],
  ['mg', 'let 𝑥2 = 𝑥let + let𝑥', 'variable', '𝑥2 𝑥let let𝑥'],
  ['mg', 'def 𝑓(a: tensor[𝑚 x x𝑛])', 'entity.name', '𝑓 𝑚 x𝑛'],
  ['mg', 'for i in range(3) {\n  let save = range + in\n  save "a", save\n}', 'keyword.control', 'for in range save'],
  ['mg', 'print "a # b\\" # "c"', 'comment', '# "c"'],
  ['mg', 'let a: tensor[2 x\nlet b = "open\nlet c = 1', 'storage.type.let', 'let let let'],
  [
    'mg',
    'if (a) and not b {\n} else if c or -d {\n  break\n} else {\n  assert [1]\n}',
    'keyword.control',
    'if and not else if or break else assert',
  ],
  ['mg', 'while a {\n  continue # c\n}\ntest "t" {\nreturn {w}', 'keyword.control', 'while continue test return'],
  ['mg', 'let test, or = f(\n  if, not,\n  type + p.and, else,\n  while)\nprint or - not', 'keyword.control', 'print'],
  ['mg', 'type T = {\n  type: tensor[2],\n  param: T}\nparam k = 1', 'storage.type', 'type tensor param'],
  ['mg', 'print map(r => {...r, a: r.w[0].b * 1.e3}, p)', 'variable.other.property', 'w b'],
  ['mg', 'precision f32\nlet precision = 1\nprint precision', 'keyword.control', 'precision print'],
  ['mg', 'print map(r => r, p)', 'variable.parameter', 'r'],
  ['mg', FORMATTED, 'string', 'f" a# {{ b }} "c d" e "'],
  ['mg', FORMATTED, 'variable', 'x p y'],
  ['mg', FORMATTED, 'constant.character.format', '{ :.3f} { }'],
  ['mg', 'print f"{a\nlet b = f"{a"\nlet c = 1', 'storage.type.let', 'let let'],
  ['mg-ir', '%1 = mg.add %0, %n : tensor<?x4xf64>  // [%n, 4]', 'variable', '%1 %0 %n'],
  ['mg-ir', '%v = load %a.row : f64x4\n%1 = tensor.empty() : tensor<2xf64>', 'keyword', 'load tensor.empty'],
  ['mg-ir', '%v = load %a.row : f64x4\n%1 = tensor.empty() : tensor<2xf64>', 'support.type', 'f64x4 f64'],
  ['mg-llvm', '  %v = fadd fast <4 x double> %a, %b\n  store i64 1, ptr %p', 'keyword', 'fadd store'],
  ['mg-llvm', 'if0.then: ; preds\n  br label %if0.done', 'entity.name.label', 'if0.then: %if0.done'],
  ['mg-ptx', INSTRUCTION, 'entity.name.function', 'fma'],
  ['mg-ptx', INSTRUCTION, 'variable', '%fd1 %tid.x'],
  ['mg-ptx', INSTRUCTION, 'constant.numeric', '0d3FF0000000000000'],
  ['mg-ptx', '.visible .entry layer_kernel_0(', 'entity.name.function', 'layer_kernel_0'],
  ['mg-asm', 'mg_gemm:\n\tsubq\t$872, %rsp # imm\n\tjne\t.LBB0_4', 'entity.name', 'mg_gemm subq .LBB0_4'],
];

for (const [language, text, scope, expected] of CASES) {
  test(`${language}: ${scope} in ${JSON.stringify(text)}`, async () => {
    assert.equal(await tokens(language, text, scope), expected);
  });
}

test('a word is a whole name, in any alphabet', () => {
  const { pattern, flags } = configuration.wordPattern;
  assert.deepEqual('𝑥2 + größe_𠮷'.match(new RegExp(pattern, `${flags}g`)), ['𝑥2', 'größe_𠮷']);
});

test('a line that ends in an open bracket indents the next, whatever its strings hold', () => {
  const opens = (line: string) => new RegExp(configuration.indentationRules.increaseIndentPattern).test(line);
  assert.deepEqual(['} else { # a', 'test "#1" {', 'let p = {', 'print a # {', 'print f"{'].map(opens), [
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("a message in a view is a comment in the view's language, on every line", async () => {
  for (const stage of STAGES) {
    assert.match(await tokens(stage.language, asComment('one\r\ntwo', stage), 'comment'), /^\S+ one \S+ two$/);
  }
});
